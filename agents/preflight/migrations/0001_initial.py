import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ledger.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledger", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CalendarFeed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(default=ledger.clock.now)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calendar_feed",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "calendar feed",
                "verbose_name_plural": "calendar feed",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Contract",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("parties", models.TextField(blank=True)),
                ("governing_law", models.CharField(blank=True, max_length=100, verbose_name="governing law")),
                ("arbitration", models.BooleanField(default=False)),
                ("names_aaa", models.BooleanField(default=False)),
                ("seat", models.CharField(blank=True, max_length=200)),
                ("late_fee_percent", models.DecimalField(decimal_places=4, max_digits=7, null=True)),
                (
                    "late_fee_period",
                    models.CharField(
                        blank=True, choices=[("once", "once"), ("month", "a month"), ("year", "a year")], max_length=5
                    ),
                ),
                ("late_fee_grace_days", models.PositiveSmallIntegerField(null=True)),
                ("late_fee_checked", models.BooleanField(default=False)),
                ("deposit_percent", models.DecimalField(decimal_places=4, max_digits=7, null=True)),
                ("payment_days", models.PositiveSmallIntegerField(null=True)),
                ("confirmed_by", models.CharField(max_length=150, verbose_name="confirmed by")),
                ("confirmed_at", models.DateTimeField(default=ledger.clock.now, verbose_name="confirmed")),
                ("revision", models.BigIntegerField(default=0)),
                (
                    "amends",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="amendment",
                        to="preflight.contract",
                    ),
                ),
                (
                    "customer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contracts",
                        to="ledger.customer",
                        verbose_name="customer",
                    ),
                ),
            ],
            options={
                "verbose_name": "contract",
                "verbose_name_plural": "contracts",
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pairings", to="preflight.contract"
                    ),
                ),
                (
                    "invoice",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pairing", to="ledger.invoice"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Paper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("filename", models.CharField(max_length=200, verbose_name="file")),
                ("content", models.BinaryField()),
                ("size", models.IntegerField(default=0)),
                ("digest", models.CharField(db_index=True, max_length=64)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("invoice", "Invoice"), ("credit_note", "Credit note"), ("contract", "Contract")],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("read", "To confirm"),
                            ("unreadable", "To type in"),
                            ("confirmed", "Confirmed"),
                        ],
                        db_index=True,
                        default="reading",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("fault", models.CharField(blank=True, max_length=12)),
                ("findings", models.JSONField(default=dict)),
                ("attempts", models.SmallIntegerField(default=0)),
                ("started_at", models.DateTimeField(null=True)),
                ("added_by", models.CharField(max_length=150, verbose_name="added by")),
                ("added_at", models.DateTimeField(default=ledger.clock.now, verbose_name="added")),
                ("revision", models.BigIntegerField(default=0)),
                (
                    "contract",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="papers",
                        to="preflight.contract",
                    ),
                ),
                (
                    "invoice",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="papers",
                        to="ledger.invoice",
                    ),
                ),
            ],
            options={
                "verbose_name": "dropped PDF",
                "verbose_name_plural": "dropped PDFs",
            },
        ),
        migrations.AddConstraint(
            model_name="contract",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("late_fee_percent", None), ("late_fee_period", "")),
                    models.Q(("late_fee_percent__isnull", False), models.Q(("late_fee_period", ""), _negated=True)),
                    _connector="OR",
                ),
                name="late_fee_has_rate_and_period",
            ),
        ),
    ]
