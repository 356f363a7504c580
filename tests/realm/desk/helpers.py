from django.urls import reverse


def url(route, *args):
    return reverse(f"realm:{route}", args=args)


def as_drawn(client, page, **changes):
    """Sends a form back as it was filled in, but for some changes."""
    drawn = {f.name: f.value() for f in client.get(page).context["form"] if f.value() is not None}
    return client.post(page, drawn | changes)
