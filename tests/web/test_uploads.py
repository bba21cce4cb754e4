"""Uploads, through the real `paigu ingest`."""

import asyncio

import pytest

from bot.channels.web import uploads
from tests.web.pages import ADMIN_TOKEN, FAULT_TABLE, bearer

ADMIN = bearer(ADMIN_TOKEN)


async def send(client, name, data=FAULT_TABLE, **query):
    return await client.post("/api/admin/uploads", params={"name": name, **query}, data=data, headers=ADMIN)


async def get(client, path):
    return await (await client.get(f"/api/admin/{path}", headers=ADMIN)).json()


async def outcome(client):
    async with asyncio.timeout(120):
        while (job := (await get(client, "uploads"))["uploads"][-1])["stage"] not in ("done", "failed"):
            await asyncio.sleep(0.1)
    return job


async def test_a_file_is_replaced_only_on_request_and_only_by_a_good_one(serve, tmp_path):
    client, folder = await serve(), tmp_path / "home" / "uploads"
    assert (await send(client, "-faults.csv")).status == 202
    assert (await send(client, "-faults.csv")).status == 409
    assert (await outcome(client))["report"]["faults"] == 3
    assert (await send(client, "-faults.csv")).status == 409
    [document] = (await get(client, "documents"))["documents"]

    await send(client, "-faults.csv", " \n", replaces=document["id"])
    job = await outcome(client)
    assert job["stage"] == "failed"
    assert "it is empty" in job["error"]
    assert [(file.name, file.read_text("utf-8")) for file in folder.iterdir()] == [("-faults.csv", FAULT_TABLE)]
    assert (await get(client, "documents"))["documents"] == [document]

    options = {"columns": "甲=symptom，乙=remedy", "equipment": "FK-900", "replaces": document["id"]}
    await send(client, "second.csv", "甲,乙\n封口不牢,更换加热带\n", **options)
    assert (await outcome(client))["report"]["change"] == "replaced"
    [reviewed] = (await get(client, f"documents/{document['id']}/faults"))["faults"]
    assert (reviewed["fault"]["equipment"], reviewed["fault"]["remedies"]) == (["FK-900"], ["更换加热带"])
    assert [file.name for file in folder.iterdir()] == ["second.csv"]


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("../a.csv", 400),
        ("a\\b.csv", 400),
        (".a.csv", 400),
        ("a\n.csv", 400),
        ("长" * 90 + ".csv", 400),
        ("a.exe", 415),
    ],
)
async def test_a_name_cannot_leave_the_folder(serve, tmp_path, name, status):
    assert (await send(await serve(), name)).status == status
    assert not list(tmp_path.rglob("*.csv"))


async def test_a_file_past_the_limit_is_refused_even_with_no_stated_length(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 1000)

    async def chunks():
        for _ in range(3):
            yield b"a" * 600

    client = await serve()
    for data in (b"a" * 1001, chunks()):
        assert (await send(client, "large.csv", data)).status == 413
    assert not list((tmp_path / "home" / "uploads").iterdir())
