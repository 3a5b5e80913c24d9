import os
import re
import signal
import sys
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.servers import Server


def test_it_touches_no_real_data_and_ctrl_c_removes_its_folder(tmp_path):
    real, temporary = tmp_path / "real", tmp_path / "temporary"
    temporary.mkdir()
    variables = {
        "PARTYNIGHT_DATA_DIR": str(real),
        "PARTYNIGHT_DATABASE_URL": f"sqlite:///{real}/club.sqlite3",
        "TMPDIR": str(temporary),
    }
    command = (sys.executable, "-m", "partynight", "demo", "--no-browser", "--no-cdn")
    with Server(None, command=command, env=os.environ | variables) as server:
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        with browser.open(re.search(r"open (http\S+)", server.banner)[1]) as lobby:
            assert "Be the Moderator" in lobby.read().decode()
        folder = Path(re.search(r"data is in (.+), which", server.banner)[1])
        assert (folder / "partynight.sqlite3").is_file()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert not folder.exists()
    assert not real.exists()
