const root = document.getElementById("docs");
SwaggerUIBundle({ url: root.dataset.schema, domNode: root, deepLinking: true, validatorUrl: null });
