"""The Marshall's data page, and restoring under the set-up link."""

from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.contrib import messages
from django.contrib.auth import logout
from django.db import DatabaseError
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from club import long_work
from club.models import Event
from club.refusals import Refusal
from club.submissions import Submission, Terms
from club.views.base import form_page, get_or_post, posted, reporting
from club.web import Request, marshall_only, submission_key, terms_to_carry
from harchaon.archive import alerts, backups, export, incoming, restore
from harchaon.archive.forms import ArchiveUploadForm, ConfirmRestoreForm, DownloadForm
from harchaon.archive.manifest import one_line
from harchaon.archive.reading import opened
from harchaon.new_club import setup_path


@require_safe
@marshall_only
def data(request: Request) -> HttpResponse:
    context = {"backups": backups.kept(), "retention": backups.RETENTION}
    return render(request, "hub/archive/data.html", context)


@require_POST
@marshall_only
def take_backup(request: Request) -> HttpResponse:
    with reporting(request, "The club is backed up."), long_work.running(request):
        alerts.back_up(request.viewer, key=submission_key(request))
    return redirect("data")


@get_or_post
@never_cache
@marshall_only
def download(request: Request, name: str = "") -> HttpResponseBase:
    """The club as it stands, or the backup of that name."""
    backup = backups.named(name)
    if name and not backup:
        raise Http404
    what = f"the backup of {alerts.when(backup.taken)}" if backup else "the club’s archive"
    form = DownloadForm(posted(request), impartial=request.viewer.is_impartial)

    def save(reason: str = "") -> FileResponse:
        made = timezone.localtime(backup.taken if backup else None)
        filename = f"{slugify(request.club.name) or 'harchaon'}-{made:%Y-%m-%d-%H%M}.zip"
        try:
            key = submission_key(request)
            with long_work.running(request):
                alerts.record_download(request.viewer, what, reason=reason, key=key)
                file = backups.packed(backup).open("rb") if backup else _fresh_archive()
        except (OSError, DatabaseError) as error:
            message = f"The file could not be prepared: {one_line(error)}."
            raise Refusal("download_failed", message) from error
        return FileResponse(file, as_attachment=True, filename=filename)

    return form_page(
        request,
        form,
        save,
        "hub/archive/download.html",
        title=f"Download {what}",
        button="Download" if request.viewer.is_impartial else "Download, and tell them",
        back=reverse("data"),
    )


def _fresh_archive() -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 - The response closes it, once it is sent.
    try:
        export.write(file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return file


@get_or_post
@marshall_only
def upload(request: Request) -> HttpResponse:
    def save(archive: IO[bytes]) -> HttpResponse:
        return redirect("data_restore", incoming.hold(archive).stem)

    return form_page(
        request,
        ArchiveUploadForm(posted(request), request.FILES or None),
        save,
        title="Restore from a file",
        intro="The file is checked first. Nothing changes until you confirm on the next page.",
        button="Check the file",
        back=reverse("data"),
    )


@get_or_post
@marshall_only
def confirm_restore(request: Request, name: str) -> HttpResponse:
    with reporting(request):
        return _confirm_restore(request, _archive_named(name))
    return redirect("data")


def _archive_named(name: str) -> Path:
    if backup := backups.named(name):
        return backups.packed(backup)
    for path in incoming.waiting():
        if path.stem == name:
            return path
    raise Http404


def _confirm_restore(request: Request, path: Path) -> HttpResponse:
    form = ConfirmRestoreForm(posted(request))
    with opened(path) as archive:
        if not form.is_valid():
            terms = terms_to_carry(request, form, _restore_terms())
            context = {"form": form, "contents": archive.contents, "terms": terms}
            return render(request, "hub/archive/confirm.html", context)
        Submission.of(request).confirm(_restore_terms())
        restore.replace(archive, request.viewer, key=submission_key(request))
    incoming.discard()
    return _sign_in_afresh(request)


def _restore_terms() -> Terms:
    """Only a new close changes the terms. A count of filings would leak secrets."""
    closed = Event.objects.filter(closed=True).last()
    return {"The last event closed on this site": str(closed or "none")}


@get_or_post
@never_cache
def setup_restore(request: Request, token: str) -> HttpResponse:
    setup, expected = reverse("setup", args=[token]), setup_path()
    if expected is None:
        return redirect("home")
    if not constant_time_compare(setup, expected):
        raise Http404

    def save(archive: IO[bytes]) -> HttpResponse:
        with opened(archive) as checked:
            restore.restore(checked)
        return _sign_in_afresh(request)

    return form_page(
        request,
        ArchiveUploadForm(posted(request), request.FILES or None),
        save,
        title="Restore from an archive",
        intro="Bring a club here whole, with its accounts, map, ledger and uploads.",
        button="Restore the club",
        back=setup,
    )


def _sign_in_afresh(request: Request) -> HttpResponse:
    logout(request)
    messages.success(request, "The club is restored. Sign in with an account from the archive.")
    return redirect("club:sign_in")
