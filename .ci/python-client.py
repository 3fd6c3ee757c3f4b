"""Uses the client that .ci/python-client has generated, through its types alone."""

import io
import os
import sys
import zipfile
from datetime import datetime, timezone

from gateway_client import AuthenticatedClient
from gateway_client.api.collections import create_collection, drop_collection, list_collections
from gateway_client.api.documents import add_documents, download, export, read_text, update_document
from gateway_client.api.health import health
from gateway_client.api.search import search
from gateway_client.models import NewCollection, NewText, Patch, PatchFields, Problem, UploadForm
from gateway_client.types import File

ORIGINAL = "The gas price rose in März".encode()
WRITTEN = datetime(2019, 3, 5, 9, tzinfo=timezone.utc)

with AuthenticatedClient(sys.argv[1], os.environ["VEILSEARCH_GATEWAY_TOKEN"], raise_on_unexpected_status=True) as client:
    assert health.sync(client=client).status == "UP"
    assert create_collection.sync(client=client, body=NewCollection(name="cases")).scheme == "compact"

    form = UploadForm(file=[File(io.BytesIO(ORIGINAL), "report.txt")], date=WRITTEN)
    report = add_documents.sync("cases", client=client, body=form).id
    texts = add_documents.sync("cases", client=client, body=NewText(name="note", text="oil and gas"))
    assert [each.status for each in texts.documents] == ["added"]

    closing = Patch(fields=PatchFields.from_dict({"status": "closed"}))
    assert update_document.sync("cases", report, client=client, body=closing, if_match='"1"').version == 2
    stale = update_document.sync("cases", report, client=client, body=closing, if_match='"1"')
    assert isinstance(stale, Problem) and stale.code == "stale-version", stale

    found = search.sync("cases", client=client, q="gas", field=["status=closed"], count_by=["status"])
    (hit,) = found.hits
    assert (hit.id, hit.date, hit.fields["status"]) == (report, WRITTEN, ["closed"]), hit
    assert [hit.snippet.text[span.start : span.end] for span in hit.snippet.highlights] == ["gas"]
    assert found.counts["status"]["closed"] == 1
    assert search.sync("cases", client=client, q='gas "open').position == 4

    assert read_text.sync("cases", report, client=client).text.strip() == ORIGINAL.decode()
    assert download.sync("cases", report, client=client).payload.read() == ORIGINAL
    assert zipfile.ZipFile(export.sync("cases", client=client, q="price").payload).read("report.txt") == ORIGINAL

    drop_collection.sync("cases", client=client)
    assert list_collections.sync(client=client) == []

print("The generated Python client uploaded, updated, searched and downloaded")
