from typing import Any

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["recoverflow.api.gate.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["recoverflow.api.gate.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["recoverflow.api.gate.PerToken"],
    "DEFAULT_PARSER_CLASSES": ["recoverflow.api.bodies.StrictJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "recoverflow.api.errors.answer",
    "URL_FORMAT_OVERRIDE": None,
    # An error may quote half a surrogate pair, which only an escape can carry.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Recoverflow API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": (
        "Make a token in the admin under **Settings → API tokens**, and send it as `Authorization: Bearer rf_…`.\n\n"
        '- Amounts are decimal strings such as `"1250.00"`, dates are `YYYY-MM-DD`, and unknowns are `null`.\n'
        "- Send an `Idempotency-Key` with each write, and you can repeat it safely after a timeout.\n"
        "- Lists run oldest first. Follow `next` until it is `null`.\n"
        '- Every error is `{"error": {"code", "message", "fields"}}`.'
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "COMPONENT_NO_READ_ONLY_REQUIRED": True,
    "POSTPROCESSING_HOOKS": ["recoverflow.api.schema.finish"],
}
API_APPS = ["recoverflow.api", "drf_spectacular_sidecar"]
