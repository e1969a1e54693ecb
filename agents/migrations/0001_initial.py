import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import agents.models.cases
import agents.models.messages
import agents.models.replies
import ledger.clock
import ledger.models.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledger", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BlockedAddress",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("email", models.CharField(max_length=320, unique=True, verbose_name="e-mail")),
                ("reason", models.TextField()),
                ("blocked_at", models.DateTimeField(default=ledger.clock.now)),
            ],
            options={
                "verbose_name_plural": "blocked addresses",
            },
        ),
        migrations.CreateModel(
            name="MailboxItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100, unique=True)),
                ("subject", models.CharField(max_length=200)),
                ("mail", models.JSONField()),
                ("delivered_at", models.DateTimeField(default=ledger.clock.now)),
            ],
            options={
                "verbose_name": "test mail",
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100, unique=True)),
                ("english", models.TextField()),
                ("chinese", models.TextField()),
                ("path", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(db_index=True, default=ledger.clock.now)),
                ("mailed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200, unique=True)),
                ("kind", models.CharField(max_length=24)),
                ("priority", models.SmallIntegerField(choices=[(0, "Urgent"), (1, "High"), (2, "Normal"), (3, "Low")])),
                ("title", models.TextField()),
                ("advice", models.TextField()),
                ("quote", models.TextField(blank=True)),
                ("path", models.CharField(max_length=200)),
                ("holds_reminders", models.BooleanField(default=False)),
                ("raised_at", models.DateTimeField(default=ledger.clock.now)),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("taken", "Taken"), ("dismissed", "Dismissed")],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("in_slack", models.BooleanField(default=False)),
                (
                    "customer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="alerts",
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
            name="OpenAlert",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("agents.alert",),
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "decision",
                    models.CharField(
                        blank=True,
                        choices=[("", "None yet"), ("chase", "Chase"), ("leave", "Leave"), ("counsel", "Counsel")],
                        max_length=8,
                    ),
                ),
                ("route_chosen", models.BooleanField(default=False)),
                ("paused_until", models.DateField(null=True)),
                ("promised_date", models.DateField(null=True)),
                ("follow_up", models.DateField(null=True)),
                ("referral", models.TextField(blank=True)),
                ("ticked_steps", models.JSONField(null=True)),
                ("fee_left_out", models.BooleanField(db_default=False, default=False)),
                ("anchor", models.DateField()),
                ("done_day", models.SmallIntegerField(null=True)),
                ("customer_seen", models.BigIntegerField(null=True)),
                ("due_seen", models.DateField()),
                ("subcycles_seen", models.SmallIntegerField(default=0)),
                ("route", models.CharField(blank=True, choices=agents.models.cases.route_choices, max_length=8)),
                (
                    "behaviour",
                    models.CharField(
                        choices=[
                            ("new", "No history yet"),
                            ("on_time", "Pays on time"),
                            ("slow", "Pays slowly"),
                            ("disputes", "Disputes often"),
                            ("silent", "Silent after 30 days"),
                        ],
                        default="new",
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("review", "Arrived overdue"),
                            ("scheduled", "Scheduled"),
                            ("drafted", "Reminder drafted"),
                            ("waiting", "On hold"),
                            ("person", "Needs a person"),
                            ("halted", "Halted"),
                            ("let_go", "Let go"),
                            ("left", "Left alone"),
                            ("counsel", "With counsel"),
                            ("closed", "Closed"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("next_step", models.CharField(blank=True, choices=agents.models.cases.step_choices, max_length=16)),
                ("next_date", models.DateField(db_index=True, null=True)),
                (
                    "invoice",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="case", to="ledger.invoice"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LateArrival",
            fields=[],
            options={
                "verbose_name": "invoice that arrived overdue",
                "verbose_name_plural": "invoices that arrived overdue",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("agents.case",),
        ),
        migrations.CreateModel(
            name="DenyEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("name", "Name"), ("country", "Country"), ("wallet", "Wallet")], max_length=8
                    ),
                ),
                ("value", models.CharField(max_length=200)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("added_by", models.CharField(max_length=200)),
                ("added_at", models.DateTimeField(default=ledger.clock.now)),
            ],
            options={
                "verbose_name": "deny list entry",
                "verbose_name_plural": "deny list",
                "constraints": [models.UniqueConstraint(fields=("kind", "value"), name="denied_once")],
            },
        ),
        migrations.CreateModel(
            name="DenyHit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hits", to="agents.denyentry"
                    ),
                ),
                (
                    "hold",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.hold"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=agents.models.messages.kind_choices, max_length=16)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("wording", "Being worded"),
                            ("draft", "Waiting for approval"),
                            ("approved", "Approved, not yet sent"),
                            ("sending", "Being sent"),
                            ("sent", "Sent"),
                            ("bounced", "Sent, but not delivered"),
                            ("rejected", "Rejected"),
                            ("withdrawn", "Withdrawn"),
                            ("failed", "Refused by the mail service"),
                            ("unknown", "May or may not have been sent"),
                        ],
                        db_index=True,
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("to_account", models.BooleanField(default=False)),
                ("subject", models.CharField(max_length=200)),
                ("body", models.TextField()),
                ("author", models.CharField(max_length=200)),
                ("balances", models.JSONField()),
                ("created_at", models.DateTimeField(default=ledger.clock.now)),
                ("note", models.TextField(blank=True)),
                ("version", models.IntegerField(default=0)),
                ("reply_token", models.CharField(db_index=True, default=ledger.models.links.new_token, max_length=32)),
                ("steps", models.JSONField(default=dict)),
                ("behaviour", models.CharField(blank=True, max_length=8)),
                ("promised_date", models.DateField(null=True)),
                ("payments", models.JSONField(default=list)),
                ("terms", models.JSONField(default=dict)),
                ("proposal", models.JSONField(default=dict)),
                ("model_due_at", models.DateTimeField(db_index=True, null=True)),
                ("instruction", models.TextField(blank=True)),
                ("verdicts", models.JSONField(default=list)),
                ("input_tokens", models.IntegerField(default=0)),
                ("output_tokens", models.IntegerField(default=0)),
                ("decided_by", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField(null=True)),
                ("approved_mail", models.JSONField(default=dict)),
                ("approved_digest", models.CharField(blank=True, max_length=64)),
                ("send_key", models.UUIDField(default=uuid.uuid4)),
                ("attempts", models.IntegerField(default=0)),
                ("first_attempt_at", models.DateTimeField(null=True)),
                ("next_attempt_at", models.DateTimeField(default=ledger.clock.now)),
                ("sent_at", models.DateTimeField(null=True)),
                ("provider_id", models.CharField(blank=True, db_index=True, max_length=100)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="messages", to="ledger.customer"
                    ),
                ),
                (
                    "deposit",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.deposit"
                    ),
                ),
                ("invoices", models.ManyToManyField(related_name="messages", to="ledger.invoice")),
            ],
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("agents.message",),
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("country", models.CharField(blank=True, choices=agents.models.cases.country_choices, max_length=2)),
                ("paused_until", models.DateField(null=True)),
                (
                    "customer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="profile", to="ledger.customer"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=120, unique=True)),
                (
                    "channel",
                    models.CharField(
                        choices=[
                            ("mail", "E-mail"),
                            ("pasted", "Pasted in"),
                            ("page", "Paylink page"),
                            ("call", "Telephone call"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("fetch", "Fetch"),
                            ("triage", "Triage"),
                            ("respond", "Respond"),
                            ("opinion", "Second Opinion"),
                            ("alert", "Alert"),
                            ("done", "Done"),
                        ],
                        db_index=True,
                        max_length=8,
                    ),
                ),
                ("attempts", models.IntegerField(default=0)),
                ("next_attempt_at", models.DateTimeField(default=ledger.clock.now)),
                ("note", models.TextField(blank=True)),
                ("placed", models.BooleanField(default=False)),
                ("sender", models.CharField(blank=True, max_length=320)),
                ("subject", models.CharField(blank=True, max_length=500)),
                ("text", models.TextField(blank=True)),
                ("headers", models.JSONField(default=dict)),
                ("received_at", models.DateTimeField(default=ledger.clock.now)),
                ("own_words", models.TextField(blank=True)),
                ("intent", models.CharField(blank=True, choices=agents.models.replies.intent_choices, max_length=16)),
                (
                    "priority",
                    models.SmallIntegerField(
                        choices=[(0, "Urgent"), (1, "High"), (2, "Normal"), (3, "Low")], default=2
                    ),
                ),
                ("halts", models.JSONField(default=list)),
                ("evidence", models.TextField(blank=True)),
                ("promised_date", models.DateField(null=True)),
                ("missing", models.JSONField(default=list)),
                ("follow_up", models.DateField(null=True)),
                ("pauses", models.BooleanField(default=True)),
                ("read_at", models.DateTimeField(null=True)),
                ("read_by", models.CharField(blank=True, max_length=200)),
                (
                    "answers",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replies",
                        to="agents.message",
                    ),
                ),
                (
                    "customer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replies",
                        to="ledger.customer",
                    ),
                ),
                ("invoices", models.ManyToManyField(related_name="replies", to="ledger.invoice")),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.AddField(
            model_name="message",
            name="answers",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="drafts", to="agents.reply"
            ),
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(blank=True, max_length=40)),
                ("attempt", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("token_digest", models.CharField(blank=True, db_index=True, max_length=64)),
                ("conversation_id", models.CharField(blank=True, db_index=True, max_length=100)),
                ("started_at", models.DateTimeField(default=ledger.clock.now)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("spoke", "Spoke to the customer"),
                            ("voicemail", "Voicemail"),
                            ("wrong_person", "Wrong person or number"),
                            ("no_answer", "No answer"),
                        ],
                        max_length=12,
                    ),
                ),
                ("escalations", models.JSONField(default=dict)),
                ("transcript", models.TextField(blank=True)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="calls", to="ledger.customer"
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="calls", to="agents.message"
                    ),
                ),
                (
                    "reply",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="call", to="agents.reply"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("filename", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                (
                    "reply",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="attachments", to="agents.reply"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UnreadReply",
            fields=[],
            options={
                "verbose_name": "reply to read",
                "verbose_name_plural": "replies to read",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("agents.reply",),
        ),
        migrations.CreateModel(
            name="SlackApprover",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "slack_id",
                    models.CharField(
                        help_text="In Slack, open the person's profile and choose Copy member ID.",
                        max_length=32,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[UW][A-Z0-9]{2,}\\Z", "A member ID looks like U04ABCDE123."
                            )
                        ],
                        verbose_name="Slack member ID",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="staff member",
                    ),
                ),
            ],
            options={
                "verbose_name": "Slack approver",
            },
        ),
        migrations.CreateModel(
            name="SlackCard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("channel", models.CharField(max_length=32)),
                ("ts", models.CharField(max_length=32)),
                ("version", models.IntegerField()),
                (
                    "message",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="slack_card", to="agents.message"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CallConsent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=16)),
                ("given_by", models.CharField(max_length=200)),
                ("given_on", models.DateField()),
                ("wording", models.TextField()),
                ("recorded_by", models.CharField(max_length=200)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="call_consents", to="ledger.customer"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)), fields=("customer",), name="one_number_to_call"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Halt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("welfare", "Welfare concern"),
                            ("bankruptcy", "Bankruptcy"),
                            ("attorney", "Represented by an attorney"),
                            ("cease_contact", "Asked us to stop"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.TextField()),
                ("placed_by", models.CharField(max_length=200)),
                ("placed_at", models.DateTimeField(default=ledger.clock.now)),
                ("lifted_at", models.DateTimeField(null=True)),
                ("filed_on", models.DateField(null=True)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="halts", to="ledger.customer"
                    ),
                ),
                (
                    "hold",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.hold"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("lifted_at", None)), fields=("customer", "kind"), name="halted_once"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="reply",
            index=models.Index(condition=models.Q(("read_at", None)), fields=["priority", "id"], name="reply_unread"),
        ),
    ]
