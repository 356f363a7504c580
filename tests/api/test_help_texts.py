from drf_spectacular.generators import SchemaGenerator

from realm.web.api.help_texts import HELP_TEXTS


def test_every_help_text_describes_a_field_of_the_schema():
    schemas = SchemaGenerator().get_schema(public=True)["components"]["schemas"].values()
    described = {
        (name, field.get("description"))
        for schema in schemas
        for name, field in schema.get("properties", {}).items()
    }
    unused = [key for key, text in HELP_TEXTS.items() if (key.split(".")[1], text) not in described]
    assert unused == []
