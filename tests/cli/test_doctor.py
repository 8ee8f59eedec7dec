import base64
import hashlib
import json
import shutil
import subprocess

WRITER = "w0123456789abcdef"
BUNDLE = f"nodes/{WRITER}.000001.jsonl"
RECORD = b'{"id":"00000000-0000-4000-8000-000000000001","updated_at":"2026-01-01T00:00:00Z","props":{"n":1}}\n'


def codes(skein, store, *options, status=3):
    return sorted(one["code"] for one in skein.json("doctor", store, *options, status=status)["findings"])


def states(skein, store, status=3):
    return {one["path"]: one["state"] for one in skein.json("sync-status", store, status=status)["files"]}


def sign(store, key):
    def openssl(*arguments):
        return subprocess.run(["openssl", *arguments], check=True, capture_output=True).stdout

    openssl("genpkey", "-algorithm", "ed25519", "-out", key)
    public = openssl("pkey", "-in", key, "-pubout", "-outform", "DER")[-32:]
    line = {"gtsig": 1, "alg": "ed25519", "signer": "k" + hashlib.sha256(public).hexdigest()[:16], "writer": WRITER}
    line |= {
        "file": BUNDLE,
        "lines": 1,
        "sha256": hashlib.sha256(RECORD).hexdigest(),
        "signed_at": "2026-01-01T00:00:00Z",
    }
    key.with_suffix(".message").write_text(json.dumps(line, sort_keys=True, separators=(",", ":")))
    signature = openssl("pkeyutl", "-sign", "-rawin", "-inkey", key, "-in", key.with_suffix(".message"))
    line["sig"] = base64.b64encode(signature).decode()
    (store / BUNDLE).write_bytes(RECORD + json.dumps(line).encode() + b"\n")
    (store / f"meta/writers/{WRITER}.json").write_text("{}")
    (store / "meta/identity").mkdir()
    (store / f"meta/identity/claim.{WRITER}.json").write_text(
        json.dumps({"public_key": base64.b64encode(public).decode()})
    )


def test_a_healthy_store_has_no_findings(skein, store):
    skein.apply(store, {"kind": "node", "id": "a", "labels": ["Person"]}, by="Ana")
    assert codes(skein, store, status=0) == []
    status = skein.json("sync-status", store)
    assert (status["complete"], status["files"], status["writers"][0]["by"]) == (True, [], "Ana")


def test_the_shared_folder_is_healthy(skein, shared):
    assert skein.json("sync-status", shared / "stores/folder-miserables")["complete"]


def test_signatures_are_verified(skein, store, tmp_path):
    sign(store, tmp_path / "key.pem")
    assert codes(skein, store, status=0) == []
    good = (store / BUNDLE).read_bytes()
    for tampered in (
        good.replace(b'"n":1', b'"n":2'),
        good.replace(b'"signed_at": "2026', b'"signed_at": "2025'),
        good + RECORD,
    ):
        (store / BUNDLE).write_bytes(tampered)
        assert "bad-signature" in codes(skein, store)
    (store / BUNDLE).write_bytes(good)
    shutil.rmtree(store / "meta/identity")
    assert "unchecked-signature" in codes(skein, store)


def test_repair_mends_ours_and_leaves_theirs(skein, store):
    skein.apply(store, {"kind": "node", "id": "a"})
    (store / "meta/labels.json").write_text('{"node_labels":["Gone"]}')
    assert codes(skein, store) == ["stale-labels"]
    assert codes(skein, store, "--repair", status=0) == []
    (store / BUNDLE).write_bytes(RECORD[:-9])
    assert codes(skein, store, "--repair") == ["torn-tail", "unregistered-writer"]
    assert (store / BUNDLE).read_bytes() == RECORD[:-9]


def test_each_file_needing_attention_has_its_state(skein, store):
    (store / BUNDLE).write_bytes(RECORD)
    assert states(skein, store, status=0) == {}
    (store / BUNDLE).unlink()
    (store / "nodes/01.jsonl.nextcloud").write_text(" ")
    (store / "nodes/02.jsonl").write_bytes(RECORD[:30])
    (store / "nodes/03-LAPTOP.jsonl").write_bytes(RECORD.replace(b"0001", b"0003"))
    assert states(skein, store) == {
        BUNDLE: "missing",
        "nodes/01.jsonl": "cloud-only",
        "nodes/02.jsonl": "arriving",
        "nodes/03-LAPTOP.jsonl": "conflict-copy",
    }


def test_an_empty_mount_point_is_unreachable_and_not_an_empty_graph(skein, store, tmp_path):
    shutil.rmtree(store)
    store.mkdir()
    assert states(skein, store) == {".": "unreachable"}
    skein.run("info", store, status=1)
    skein.run("sync-status", tmp_path / "never-there", status=1)
