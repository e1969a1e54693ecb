from django.db import migrations, models

import ledger.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="PaymentDetails",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("confirmed_by", models.CharField(max_length=200)),
                ("confirmed_at", models.DateTimeField(default=ledger.clock.now)),
            ],
            options={
                "verbose_name": "payment details",
                "verbose_name_plural": "payment details",
                "default_permissions": ("view", "change"),
            },
        ),
    ]
