from django import forms


class ReadForm(forms.Form):
    through = forms.CharField(max_length=32)


class OpenedForm(forms.Form):
    notices = forms.CharField(max_length=4000)


class MailForm(forms.Form):
    address = forms.EmailField(
        label="Your e-mail address",
        max_length=254,
        help_text="Check it carefully. All your notices will be sent there, even secret ones.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        max_length=300,
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. "
        "It is a secret, and is not shown again.",
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url"}),
    )
