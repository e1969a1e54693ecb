from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0004_offers_and_plans"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="customer_seen",
            field=models.BigIntegerField(null=True),
        ),
    ]
