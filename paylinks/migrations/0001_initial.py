from decimal import Decimal

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import ledger.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledger", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("hour", models.BigIntegerField()),
                ("used", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("currency", models.CharField(default="USD", max_length=3)),
                ("discounts", models.BooleanField(default=False)),
                (
                    "discount_percent",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("2"),
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0.01")),
                            django.core.validators.MaxValueValidator(25),
                        ],
                    ),
                ),
                (
                    "discount_cap",
                    models.BigIntegerField(default=500000000, validators=[django.core.validators.MinValueValidator(1)]),
                ),
                (
                    "offer_days",
                    models.SmallIntegerField(
                        default=7,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(30),
                        ],
                    ),
                ),
                ("plans", models.BooleanField(default=False)),
                (
                    "most_instalments",
                    models.SmallIntegerField(
                        default=6,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                (
                    "least_instalment",
                    models.BigIntegerField(default=500000000, validators=[django.core.validators.MinValueValidator(1)]),
                ),
                ("checkout_help", models.BooleanField(default=False)),
                ("survey", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "policy",
            },
        ),
        migrations.CreateModel(
            name="StripeCursor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("read_to", models.DateTimeField()),
                ("tried_at", models.DateTimeField()),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="StripeSync",
            fields=[
                ("intent", models.CharField(max_length=200, primary_key=True, serialize=False)),
                ("version", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ArcCursor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("chain_id", models.BigIntegerField()),
                ("wallet", models.CharField(max_length=42)),
                ("first_block", models.BigIntegerField()),
                ("block", models.BigIntegerField()),
                ("head", models.BigIntegerField()),
                ("caught_up_at", models.DateTimeField(null=True)),
                ("rescanned_at", models.DateTimeField(default=ledger.clock.now)),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("chain_id", "wallet"), name="one_cursor_per_wallet")],
            },
        ),
        migrations.CreateModel(
            name="StripeEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=255, unique=True, verbose_name="event")),
                ("type", models.CharField(max_length=200)),
                ("subject", models.CharField(max_length=200, verbose_name="about")),
                ("body", models.TextField(blank=True)),
                ("received_at", models.DateTimeField(default=ledger.clock.now)),
                ("handled_at", models.DateTimeField(null=True)),
                ("attempts", models.IntegerField(default=0, verbose_name="failed tries")),
                ("next_try_at", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "verbose_name": "Stripe event",
                "indexes": [
                    models.Index(
                        condition=models.Q(("handled_at", None)), fields=["attempts", "id"], name="stripe_event_waiting"
                    ),
                    models.Index(fields=["subject"], name="paylinks_st_subject_dbc240_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("invoice", "Invoice PDF"),
                            ("firm", "Firm document"),
                            ("advice", "Remittance advice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("filename", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                ("added_at", models.DateTimeField(default=ledger.clock.now)),
                (
                    "addressee",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.customer"
                    ),
                ),
                (
                    "advice",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="documents",
                        to="ledger.expectedpayment",
                    ),
                ),
                (
                    "invoice",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="pdf", to="ledger.invoice"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["kind"], name="paylinks_do_kind_23c7bd_idx")],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("score", models.PositiveSmallIntegerField()),
                ("comment", models.TextField(blank=True)),
                ("given_at", models.DateTimeField(db_index=True, default=ledger.clock.now)),
                ("heard", models.BooleanField(default=False)),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="ratings", to="ledger.customer"
                    ),
                ),
                (
                    "invoice",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rating", to="ledger.invoice"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(condition=models.Q(("heard", False)), fields=["id"], name="rating_unheard")],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("score__lte", 10)), name="rating_up_to_ten")
                ],
            },
        ),
    ]
