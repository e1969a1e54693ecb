import uuid

import django.db.models.deletion
import django.db.models.expressions
from django.conf import settings
from django.db import migrations, models

import ledger.clock
import ledger.models.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Coverage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("through", models.DateField(db_index=True, verbose_name="covers up to")),
                ("statement", models.TextField(blank=True)),
                ("actor", models.CharField(max_length=200, verbose_name="by")),
                ("at", models.DateTimeField(default=ledger.clock.now)),
            ],
            options={
                "verbose_name": "bank coverage",
                "verbose_name_plural": "bank coverage",
            },
        ),
        migrations.CreateModel(
            name="PostingSheet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("through", models.DateField()),
                ("last_entry", models.BigIntegerField()),
                ("started_by", models.CharField(max_length=200)),
                ("entered_by", models.CharField(blank=True, max_length=200)),
                ("entered_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ReportedFact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fact", models.TextField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("statement", "Bank statement"), ("invoices", "Invoices")], max_length=10
                    ),
                ),
                ("name", models.CharField(max_length=255, verbose_name="file")),
                ("content", models.BinaryField()),
                ("actor", models.CharField(max_length=200, verbose_name="by")),
                ("at", models.DateTimeField(default=ledger.clock.now, verbose_name="uploaded")),
                ("account", models.CharField(blank=True, max_length=100)),
                ("currency", models.CharField(blank=True, max_length=3)),
                ("date_order", models.CharField(blank=True, max_length=3)),
                ("encoding", models.CharField(blank=True, max_length=40)),
                ("as_of", models.DateField(null=True)),
                ("columns", models.JSONField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("asking", "Needs an answer"),
                            ("refused", "Cannot be imported"),
                            ("preview", "Ready to import"),
                            ("storing", "Being stored"),
                            ("matching", "Being matched"),
                            ("done", "Imported"),
                            ("discarded", "Discarded"),
                        ],
                        db_index=True,
                        default="reading",
                        max_length=10,
                    ),
                ),
                ("revision", models.IntegerField(default=0)),
                ("attempts", models.SmallIntegerField(default=0)),
                ("report", models.JSONField(default=dict)),
                ("batch", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "verbose_name": "import",
            },
        ),
        migrations.CreateModel(
            name="AuditRecord",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False, verbose_name="number")),
                ("at", models.DateTimeField()),
                ("actor", models.CharField(max_length=200)),
                ("action", models.CharField(max_length=64)),
                ("subject", models.CharField(max_length=64)),
                ("detail", models.TextField()),
                ("journal_digest", models.CharField(blank=True, max_length=64)),
                ("hash", models.CharField(max_length=64)),
            ],
            options={
                "indexes": [models.Index(fields=["subject"], name="ledger_audi_subject_f3bd49_idx")],
            },
        ),
        migrations.CreateModel(
            name="Books",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("live", models.BooleanField()),
                ("revision", models.BigIntegerField(default=0)),
                ("audit_count", models.BigIntegerField(default=0)),
                (
                    "audit_head",
                    models.CharField(
                        default="0000000000000000000000000000000000000000000000000000000000000000", max_length=64
                    ),
                ),
                ("own_names", models.JSONField(default=list)),
                ("own_accounts", models.JSONField(default=list)),
                ("closed_through", models.DateField(null=True)),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_set_of_books")],
            },
        ),
        migrations.CreateModel(
            name="MonthEnd",
            fields=[],
            options={
                "verbose_name": "month-end",
                "verbose_name_plural": "month-end",
                "permissions": [("reopen_period", "Can reopen a closed period")],
                "proxy": True,
                "default_permissions": ("view", "change"),
                "indexes": [],
                "constraints": [],
            },
            bases=("ledger.books",),
        ),
        migrations.CreateModel(
            name="Reports",
            fields=[],
            options={
                "verbose_name": "reports",
                "verbose_name_plural": "reports",
                "proxy": True,
                "default_permissions": ("view",),
                "indexes": [],
                "constraints": [],
            },
            bases=("ledger.books",),
        ),
        migrations.CreateModel(
            name="Customer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("key", models.TextField(editable=False, unique=True)),
                ("phone", models.CharField(blank=True, max_length=40)),
                (
                    "time_zone",
                    models.CharField(blank=True, help_text="Leave empty to use the firm's default.", max_length=64),
                ),
                ("offer_bank", models.BooleanField(default=True, verbose_name="offer bank transfer")),
                ("offer_stripe", models.BooleanField(default=True, verbose_name="offer card and bank debit")),
                ("offer_usdc", models.BooleanField(default=True, verbose_name="offer USDC")),
                (
                    "token",
                    models.CharField(default=ledger.models.links.new_token, editable=False, max_length=32, unique=True),
                ),
                ("revision", models.BigIntegerField(db_index=True, default=0, editable=False)),
            ],
            options={
                "indexes": [models.Index(fields=["name"], name="ledger_cust_name_02e4f9_idx")],
            },
        ),
        migrations.CreateModel(
            name="Deposit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(blank=True, max_length=200)),
                ("date", models.DateField()),
                ("amount", models.BigIntegerField()),
                ("currency", models.CharField(max_length=3)),
                ("payer", models.TextField(blank=True)),
                ("payer_account", models.TextField(blank=True)),
                ("reference", models.TextField(blank=True)),
                ("detail", models.JSONField(default=dict)),
                (
                    "rail",
                    models.CharField(
                        choices=[
                            ("bank", "Bank transfer"),
                            ("usdc", "USDC"),
                            ("stripe", "Stripe"),
                            ("manual", "Cheque or offset"),
                        ],
                        max_length=8,
                    ),
                ),
                ("key", models.CharField(max_length=200)),
                ("batch", models.CharField(blank=True, max_length=64)),
                ("stored_at", models.DateTimeField(default=ledger.clock.now)),
                ("pending", models.BooleanField(default=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("FULL", "Full"),
                            ("PARTIAL", "Partial"),
                            ("OVERPAID", "Overpaid"),
                            ("UNMATCHED", "Unmatched"),
                        ],
                        max_length=9,
                    ),
                ),
                ("reasons", models.JSONField(default=list)),
                ("suggestions", models.JSONField(default=list)),
                ("touched", models.BooleanField(default=False)),
                ("revision", models.BigIntegerField(default=0)),
                ("suspense", models.BigIntegerField(default=0)),
                ("applied", models.BigIntegerField(default=0)),
                ("refund_due", models.BigIntegerField(default=0)),
                ("credit", models.BigIntegerField(default=0)),
                ("set_aside", models.BigIntegerField(default=0)),
                ("dust", models.BigIntegerField(default=0)),
                ("returned", models.BigIntegerField(default=0)),
                (
                    "customer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deposits",
                        to="ledger.customer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deduction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=220, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("refund", "Refund"),
                            ("chargeback", "Chargeback"),
                            ("return", "Returned transfer"),
                            ("fee", "Fee"),
                        ],
                        max_length=10,
                    ),
                ),
                ("date", models.DateField()),
                ("currency", models.CharField(max_length=3)),
                ("amount", models.BigIntegerField(default=0)),
                ("loss", models.BigIntegerField(default=0)),
                ("invoice_ids", models.JSONField(default=list)),
                (
                    "deposit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="deductions", to="ledger.deposit"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("ledger.deposit",),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("deposit.settled", "Deposit Settled"),
                            ("deposit.queued", "Deposit Queued"),
                            ("deposit.set_aside", "Deposit Set Aside"),
                            ("deposit.taken_back", "Deposit Taken Back"),
                            ("invoice.opened", "Invoice Opened"),
                            ("invoice.changed", "Invoice Changed"),
                            ("payment.advised", "Payment Advised"),
                            ("hold.placed", "Hold Placed"),
                            ("hold.released", "Hold Released"),
                        ],
                        max_length=32,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("subject_id", models.BigIntegerField()),
                ("data", models.JSONField(default=dict)),
                ("handled", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("handled", False)), fields=["id"], name="event_unhandled")
                ],
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("deny_list", "On the deny list"),
                            ("bankruptcy", "Bankruptcy"),
                            ("dispute", "Disputed amount"),
                        ],
                        max_length=12,
                    ),
                ),
                ("payer_account", models.CharField(blank=True, max_length=200)),
                ("amount", models.BigIntegerField(default=0)),
                ("reason", models.TextField()),
                ("raised_by", models.CharField(max_length=200)),
                ("placed_at", models.DateTimeField(default=ledger.clock.now)),
                ("review_date", models.DateField(null=True)),
                ("released_at", models.DateTimeField(null=True)),
                ("resolution", models.TextField(blank=True)),
                (
                    "customer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="holds",
                        to="ledger.customer",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dispute",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("ledger.hold",),
        ),
        migrations.CreateModel(
            name="Invoice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=64)),
                ("po", models.CharField(blank=True, max_length=64, verbose_name="PO number")),
                ("issued", models.DateField()),
                ("due", models.DateField()),
                ("currency", models.CharField(max_length=3)),
                ("total", models.BigIntegerField()),
                ("paid_before", models.BigIntegerField(default=0)),
                ("paid_as_of", models.DateField(null=True)),
                ("credited", models.BigIntegerField(default=0)),
                ("paid", models.BigIntegerField(default=0)),
                ("written_off", models.BigIntegerField(default=0)),
                ("discounted", models.BigIntegerField(db_default=0, default=0)),
                ("outstanding", models.BigIntegerField()),
                ("void", models.BooleanField(default=False)),
                ("disputed", models.BigIntegerField(default=0)),
                ("agreed", models.BigIntegerField(null=True)),
                ("subcycles", models.SmallIntegerField(default=0)),
                ("subcycle_date", models.DateField(null=True)),
                ("review", models.TextField(blank=True)),
                ("token", models.CharField(default=ledger.models.links.new_token, max_length=32)),
                ("revision", models.BigIntegerField(db_index=True, default=0)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="invoices", to="ledger.customer"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="hold",
            name="invoice",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="holds", to="ledger.invoice"
            ),
        ),
        migrations.CreateModel(
            name="ExpectedPayment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("quote", "USDC quote"),
                            ("bundle", "Combined payment"),
                            ("checkout", "Stripe checkout"),
                            ("advice", "Customer says it is paid"),
                            ("offer", "Pay-now offer"),
                            ("instalment", "Instalment of a plan"),
                            ("transaction", "Transaction hash reported"),
                            ("x402", "x402 payment"),
                        ],
                        max_length=12,
                    ),
                ),
                ("key", models.CharField(max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("pending", "Pending"),
                            ("arrived", "Arrived"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("tag", models.BigIntegerField(default=0)),
                ("currency", models.CharField(max_length=3)),
                ("created_at", models.DateTimeField(default=ledger.clock.now)),
                ("quiet_until", models.DateField(null=True)),
                ("detail", models.JSONField(default=dict)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="expected_payments",
                        to="ledger.customer",
                    ),
                ),
                (
                    "deposit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="expected_as",
                        to="ledger.deposit",
                    ),
                ),
                ("invoices", models.ManyToManyField(related_name="expected_payments", to="ledger.invoice")),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("record", models.BigIntegerField()),
                ("date", models.DateField()),
                (
                    "debit",
                    models.CharField(
                        choices=[
                            ("bank", "Bank"),
                            ("usdc", "USDC wallet"),
                            ("stripe", "Stripe balance"),
                            ("manual", "Cheques and offsets"),
                            ("receivable", "Receivable"),
                            ("suspense", "Suspense"),
                            ("refund_due", "Refunds due"),
                            ("credit", "Customer credit"),
                            ("set_aside", "Set aside"),
                            ("dust", "Dust"),
                            ("sales", "Sales"),
                            ("paid_before", "Paid before import"),
                            ("credit_notes", "Credit notes"),
                            ("write_offs", "Write-offs"),
                            ("discounts", "Discounts"),
                            ("fees", "Fees"),
                            ("losses", "Losses"),
                            ("exchange", "Exchange"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "credit",
                    models.CharField(
                        choices=[
                            ("bank", "Bank"),
                            ("usdc", "USDC wallet"),
                            ("stripe", "Stripe balance"),
                            ("manual", "Cheques and offsets"),
                            ("receivable", "Receivable"),
                            ("suspense", "Suspense"),
                            ("refund_due", "Refunds due"),
                            ("credit", "Customer credit"),
                            ("set_aside", "Set aside"),
                            ("dust", "Dust"),
                            ("sales", "Sales"),
                            ("paid_before", "Paid before import"),
                            ("credit_notes", "Credit notes"),
                            ("write_offs", "Write-offs"),
                            ("discounts", "Discounts"),
                            ("fees", "Fees"),
                            ("losses", "Losses"),
                            ("exchange", "Exchange"),
                        ],
                        max_length=12,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("currency", models.CharField(max_length=3)),
                ("note", models.TextField(blank=True)),
                (
                    "deposit",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="ledger.deposit",
                    ),
                ),
                (
                    "reverses",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversals",
                        to="ledger.entry",
                    ),
                ),
                (
                    "invoice",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="ledger.invoice",
                    ),
                ),
            ],
            options={
                "verbose_name": "journal entry",
                "verbose_name_plural": "journal entries",
            },
        ),
        migrations.AddField(
            model_name="deposit",
            name="overpaid_invoice",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="overpayments",
                to="ledger.invoice",
            ),
        ),
        migrations.CreateModel(
            name="Allocation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("amount", models.BigIntegerField()),
                ("drawn", models.BigIntegerField()),
                ("date", models.DateField()),
                ("used_subcycle", models.BooleanField(default=False)),
                (
                    "reverses",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversals",
                        to="ledger.allocation",
                    ),
                ),
                (
                    "deposit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="allocations", to="ledger.deposit"
                    ),
                ),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="allocations", to="ledger.invoice"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PayerIdentity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200, verbose_name="payer")),
                ("learned_at", models.DateTimeField(default=ledger.clock.now)),
                ("forgotten", models.BooleanField(default=False)),
                ("revision", models.BigIntegerField(db_index=True)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="identities", to="ledger.customer"
                    ),
                ),
                (
                    "deposit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.deposit",
                        verbose_name="learned from",
                    ),
                ),
            ],
            options={
                "verbose_name": "learned payer",
            },
        ),
        migrations.CreateModel(
            name="SavedMapping",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("account", models.CharField(blank=True, max_length=100)),
                ("layout", models.CharField(max_length=32)),
                ("columns", models.JSONField()),
                ("currency", models.CharField(blank=True, max_length=3)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("account", "layout"), name="one_mapping_per_layout")],
            },
        ),
        migrations.CreateModel(
            name="Contact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=200)),
                ("email", models.EmailField(max_length=254, verbose_name="e-mail")),
                ("role", models.CharField(choices=[("to", "To"), ("cc", "Cc")], default="to", max_length=2)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="contacts", to="ledger.customer"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("customer", "email"), name="contact_once_per_customer")
                ],
            },
        ),
        migrations.CreateModel(
            name="Debit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(blank=True, max_length=200)),
                ("date", models.DateField()),
                ("amount", models.BigIntegerField()),
                ("currency", models.CharField(max_length=3)),
                ("payer", models.TextField(blank=True)),
                ("payer_account", models.TextField(blank=True)),
                ("reference", models.TextField(blank=True)),
                ("detail", models.JSONField(default=dict)),
                ("reversal", models.BooleanField(default=False)),
                ("dismissed", models.BooleanField(default=False)),
                ("revision", models.BigIntegerField(default=0)),
                (
                    "deduction",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="debit",
                        to="ledger.deduction",
                    ),
                ),
            ],
            options={
                "verbose_name": "returned wire",
                "indexes": [models.Index(fields=["date"], name="debit_by_date")],
            },
        ),
        migrations.CreateModel(
            name="ReportedInvoice",
            fields=[
                (
                    "id",
                    models.OneToOneField(
                        db_column="id",
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="reported",
                        serialize=False,
                        to="ledger.invoice",
                    ),
                ),
                ("number", models.CharField(max_length=64)),
                ("currency", models.CharField(max_length=3)),
                ("total", models.BigIntegerField()),
                ("paid", models.BigIntegerField()),
                ("issued", models.DateField()),
                ("due", models.DateField()),
                ("po", models.CharField(blank=True, max_length=64)),
                ("void", models.BooleanField()),
                ("gone", models.BooleanField()),
                ("as_of", models.DateField()),
                (
                    "customer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.customer",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(fields=["due", "id"], name="ledger_invo_due_4295e6_idx"),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(
                condition=models.Q(("review", ""), _negated=True), fields=["id"], name="invoice_to_review"
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.UniqueConstraint(fields=("number",), name="invoice_number_once"),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.UniqueConstraint(fields=("token",), name="invoice_token_once"),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("outstanding", 0), ("void", True)),
                    models.Q(
                        (
                            "outstanding",
                            django.db.models.expressions.CombinedExpression(
                                models.F("total"),
                                "-",
                                django.db.models.expressions.CombinedExpression(
                                    django.db.models.expressions.CombinedExpression(
                                        django.db.models.expressions.CombinedExpression(
                                            django.db.models.expressions.CombinedExpression(
                                                models.F("paid_before"), "+", models.F("credited")
                                            ),
                                            "+",
                                            models.F("paid"),
                                        ),
                                        "+",
                                        models.F("written_off"),
                                    ),
                                    "+",
                                    models.F("discounted"),
                                ),
                            ),
                        ),
                        ("void", False),
                    ),
                    _connector="OR",
                ),
                name="invoice_adds_up",
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("credited__gte", 0),
                    ("outstanding__gte", 0),
                    ("paid__gte", 0),
                    ("paid_before__gte", 0),
                    ("written_off__gte", 0),
                ),
                name="invoice_never_negative",
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(("discounted__gte", 0)), name="discount_never_negative"
            ),
        ),
        migrations.AddIndex(
            model_name="hold",
            index=models.Index(
                condition=models.Q(("released_at__isnull", True)), fields=["kind"], name="hold_standing"
            ),
        ),
        migrations.AddIndex(
            model_name="expectedpayment",
            index=models.Index(fields=["kind", "state"], name="ledger_expe_kind_7edfa0_idx"),
        ),
        migrations.AddConstraint(
            model_name="expectedpayment",
            constraint=models.UniqueConstraint(fields=("kind", "key"), name="expected_once_per_kind"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["debit", "credit", "currency", "date", "amount", "deposit"], name="entry_by_accounts"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["invoice", "date", "debit", "amount"], name="entry_by_invoice"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["deposit", "date"], name="entry_by_deposit"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gt", 0), models.Q(("debit", models.F("credit")), _negated=True)),
                name="entry_moves_money",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reverses__isnull", False)), fields=("reverses",), name="reversed_once"
            ),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(
                condition=models.Q(("pending", True)), fields=["batch", "date", "id"], name="deposit_pending"
            ),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(condition=models.Q(("suspense__gt", 0)), fields=["date", "id"], name="deposit_queued"),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(condition=models.Q(("refund_due__gt", 0)), fields=["id"], name="deposit_refund_due"),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(
                condition=models.Q(("overpaid_invoice__isnull", False)),
                fields=["overpaid_invoice"],
                name="deposit_over",
            ),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(
                condition=models.Q(
                    (
                        "amount",
                        django.db.models.expressions.CombinedExpression(models.F("set_aside"), "+", models.F("dust")),
                    )
                ),
                fields=["id"],
                name="deposit_no_payment",
            ),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(fields=["date", "id"], name="ledger_depo_date_344a98_idx"),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(fields=["amount", "date", "source"], name="deposit_by_amount"),
        ),
        migrations.AddIndex(
            model_name="deposit",
            index=models.Index(fields=["batch"], name="ledger_depo_batch_0ce14c_idx"),
        ),
        migrations.AddConstraint(
            model_name="deposit",
            constraint=models.UniqueConstraint(fields=("rail", "key"), name="deposit_once_per_rail"),
        ),
        migrations.AddConstraint(
            model_name="deposit",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("outcome", ""),
                    (
                        "amount",
                        django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                django.db.models.expressions.CombinedExpression(
                                    django.db.models.expressions.CombinedExpression(
                                        django.db.models.expressions.CombinedExpression(
                                            django.db.models.expressions.CombinedExpression(
                                                django.db.models.expressions.CombinedExpression(
                                                    models.F("suspense"), "+", models.Value(0)
                                                ),
                                                "+",
                                                models.F("applied"),
                                            ),
                                            "+",
                                            models.F("refund_due"),
                                        ),
                                        "+",
                                        models.F("credit"),
                                    ),
                                    "+",
                                    models.F("set_aside"),
                                ),
                                "+",
                                models.F("dust"),
                            ),
                            "+",
                            models.F("returned"),
                        ),
                    ),
                    _connector="OR",
                ),
                name="deposit_wholly_placed",
            ),
        ),
        migrations.AddConstraint(
            model_name="deposit",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("amount__gte", 0),
                    ("applied__gte", 0),
                    ("credit__gte", 0),
                    ("dust__gte", 0),
                    ("refund_due__gte", 0),
                    ("returned__gte", 0),
                    ("set_aside__gte", 0),
                    ("suspense__gte", 0),
                ),
                name="deposit_never_negative",
            ),
        ),
        migrations.AddIndex(
            model_name="allocation",
            index=models.Index(
                condition=models.Q(("reverses__isnull", False)), fields=["reverses"], name="allocation_reversal"
            ),
        ),
        migrations.AddConstraint(
            model_name="payeridentity",
            constraint=models.UniqueConstraint(fields=("key", "customer"), name="identity_once_per_customer"),
        ),
    ]
