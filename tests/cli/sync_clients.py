"""Real sync clients between folders on this machine. None of them reaches beyond loopback."""

import os
import shutil
import signal
import socket
import subprocess
import time
from xml.etree import ElementTree

from conftest import need, need_program
from window import wait_until


def contents(folder):
    """Without the fold records, which hold none of the graph: a mount may keep a replaced file's old bytes."""
    try:
        return {
            path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("[!.]*.json*")
            if path.suffix != ".partial" and not path.name.startswith("folds.")
        }
    except FileNotFoundError:
        return None


class Client:
    def __init__(self, root, names):
        self.root, self.names, self.processes = root, names, {}

    def folder(self, name):
        return self.root / name / "case"

    def sync(self, name):
        time.sleep(0.1)

    def settle(self):
        def agree():
            first, *others = (contents(self.folder(name)) for name in self.names)
            return first and all(first == other for other in others)

        wait_until(agree, "the folders to agree", 120)

    def stop(self):
        for process in self.processes.values():
            process.send_signal(signal.SIGCONT)
            process.terminate()
            process.wait()


class Bisync(Client):
    def __init__(self, root, names, program):
        super().__init__(root, names)
        self.program, self.cloud = program, root / "cloud/case"
        for name in names:
            shutil.copytree(self.cloud, self.folder(name))
            self.sync(name)

    def command(self, name, *options):
        work = self.root / name / "bisync"
        return [
            self.program,
            "--config",
            os.devnull,
            "bisync",
            self.folder(name),
            self.cloud,
            "--workdir",
            work,
            "-q",
            *options,
        ]

    def sync(self, name):
        """After an interruption, or too many deletions, bisync goes on only when told to start afresh."""
        if subprocess.run(self.command(name), capture_output=True).returncode != 0:
            shutil.rmtree(self.root / name / "bisync", ignore_errors=True)
            subprocess.run(self.command(name, "--resync"), check=True, capture_output=True)

    def interrupt(self, name, chance):
        with subprocess.Popen(
            self.command(name, "--bwlimit", "1k", "--disable", "Copy"), stderr=subprocess.DEVNULL
        ) as process:
            time.sleep(chance.uniform(0.05, 0.4))
            process.kill()

    def settle(self):
        for name in 2 * self.names:
            self.sync(name)

    def far_side(self):
        return self.cloud


class Mounts(Client):
    def __init__(self, root, names, program):
        super().__init__(root, names)
        need(root / "/dev/fuse", "access to FUSE", os.R_OK | os.W_OK)
        need_program("fusermount3")
        for name in names:
            (root / name).mkdir()
            caching = [
                "--vfs-cache-mode",
                "full",
                "--vfs-write-back",
                "50ms",
                "--dir-cache-time",
                "200ms",
                "--attr-timeout",
                "0",
            ]
            command = [
                program,
                "--config",
                os.devnull,
                "mount",
                root / "cloud",
                root / name,
                "--cache-dir",
                root / f"{name}-cache",
            ]
            self.processes[name] = subprocess.Popen(command + caching, stderr=subprocess.DEVNULL)
        wait_until(lambda: all(self.folder(name).exists() for name in names), "the mounts", 20)

    def interrupt(self, name, chance):
        self.processes[name].send_signal(signal.SIGSTOP)
        subprocess.Popen(["sh", "-c", f"sleep {chance.uniform(0.2, 0.8):.2f}; kill -CONT {self.processes[name].pid}"])

    def far_side(self):
        return self.root / "cloud/case"


class Syncthing(Client):
    QUIET = dict.fromkeys(
        ["globalAnnounceEnabled", "localAnnounceEnabled", "relaysEnabled", "natEnabled", "crashReportingEnabled"]
        + ["announceLANAddresses", "startBrowser"],
        "false",
    ) | {"urAccepted": "-1", "autoUpgradeIntervalH": "0", "stunKeepaliveStartS": "0", "reconnectionIntervalS": "5"}

    def __init__(self, root, names):
        super().__init__(root, names)
        self.program, ids, addresses = need_program("syncthing"), {}, {}
        for name in names:
            shutil.copytree(root / "cloud/case", self.folder(name))
            generate = [
                self.program,
                "generate",
                f"--home={root / name / 'home'}",
                "--no-default-folder",
                "--skip-port-probing",
            ]
            subprocess.run(generate, check=True, capture_output=True)
            ids[name] = ElementTree.parse(root / name / "home/config.xml").find("device").get("id")
            with socket.create_server(("127.0.0.1", 0)) as free:
                addresses[name] = f"tcp://127.0.0.1:{free.getsockname()[1]}"
        for name in names:
            self.configure(name, ids, addresses)
            self.start(name)

    def configure(self, name, ids, addresses):
        config = ElementTree.parse(self.root / name / "home/config.xml")
        top = config.getroot()
        top.remove(top.find("device"))
        top.find("gui").set("enabled", "false")
        for option in top.find("options"):
            option.text = (self.QUIET | {"listenAddress": addresses[name]}).get(option.tag, option.text)
            if (option.text or "").startswith("http"):
                option.text = "http://127.0.0.1:1/"
        folder = ElementTree.SubElement(top, "folder", id="case", path=str(self.folder(name)), rescanIntervalS="1")
        for peer in self.names:
            ElementTree.SubElement(folder, "device", id=ids[peer])
            ElementTree.SubElement(ElementTree.SubElement(top, "device", id=ids[peer]), "address").text = addresses[
                peer
            ]
        config.write(self.root / name / "home/config.xml")

    def start(self, name):
        command = [
            self.program,
            "serve",
            f"--home={self.root / name / 'home'}",
            "--no-browser",
            "--no-restart",
            "--no-upgrade",
        ]
        # Without its monitor process, a kill reaches Syncthing itself.
        env = os.environ | {"STMONITORED": "1"}
        self.processes[name] = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def interrupt(self, name, chance):
        self.processes[name].kill()
        self.processes[name].wait()
        self.start(name)

    def far_side(self):
        return self.folder(self.names[-1])
