from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return settings.MEDIA_ROOT


@pytest.fixture
def import_map(tmp_path):
    def run(data, *flags):
        (tmp_path / "map").write_bytes(data)
        out, err = StringIO(), StringIO()
        call_command("import_map", tmp_path / "map", *flags, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run
