"""Helpers for the tests of Office files."""

import io
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
import xlsxwriter

from spellgcn.proofreading.checker import Checker, open_file
from spellgcn.proofreading.findings import accept_all
from tests.scripted import ScriptedCorrector

needs_libreoffice = pytest.mark.skipif(
    not all(map(shutil.which, ("soffice", "lowriter", "localc", "loimpress"))), reason="LibreOffice is not installed"
)


def saved(document):
    document.save(output := io.BytesIO())
    return output.getvalue()


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return output.getvalue()


def differing(old, new):
    old, new = parts(old), parts(new)
    assert new.keys() >= old.keys()
    return {name for name in new if old.get(name) != new[name]}


def check(data, name, corrector=None):
    file = open_file(data, name)
    return file, Checker(corrector or ScriptedCorrector(), file.document).check()


def places(data, name):
    return [finding.place.en for finding in check(data, name)[1]]


def fixed(data, name, corrector=None):
    file, findings = check(data, name, corrector)
    return file.changed(accept_all(findings))


def converted(path, kind):
    """The file as LibreOffice saves it in another format."""
    profile = f"-env:UserInstallation={(path.parent.parent / 'libreoffice').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "converted", path.name]
    subprocess.run(command, check=True, timeout=300, cwd=path.parent, capture_output=True)
    return (path.parent / "converted" / f"{path.stem}.{kind}").read_bytes()


def workbook(fill, **options):
    with xlsxwriter.Workbook(output := io.BytesIO(), options) as book:
        fill(book, book.add_worksheet("一月"))
    return output.getvalue()


def values(data):
    return {cell.coordinate: cell.value for row in openpyxl.load_workbook(io.BytesIO(data)).active for cell in row}
