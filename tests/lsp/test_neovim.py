"""The set-up that the docs give for Neovim, in Neovim."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "guides" / "editors.md"
SESSION = """
local function findings(count)
  local came = vim.wait(120000, function() return #vim.diagnostic.get(0) == count end)
  assert(came, vim.inspect(vim.diagnostic.get(0)))
end
local function choose(title)
  local function is_it(action) return vim.startswith(action.title, title) end
  vim.lsp.buf.code_action({ apply = true, filter = is_it })
end

vim.cmd.edit("a.md")
findings(2)
vim.fn.search("go")
choose("Ignore here, by a comment")
findings(1)
vim.fn.search("becuase")
choose("Add")
findings(0)
vim.api.nvim_buf_set_lines(0, -1, -1, true, { "", "🙂 We bought three ticket." })
findings(1)
choose("Fix all")
findings(0)
vim.cmd.write()
"""


def test_neovim_shows_findings_and_carries_out_each_action(tmp_path):
    probe = ["nvim", "--clean", "--headless", "+exe has('nvim-0.11') ? 'q' : 'cq'"]
    environment = os.environ | {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CACHE", "DATA", "STATE")}
    if not shutil.which("nvim") or subprocess.run(probe, env=environment, check=False).returncode:
        pytest.skip("needs nvim 0.11 or later on the PATH")
    command = json.dumps([sys.executable, "-m", "gector_d"])[1:-1]
    set_up = re.search(r"```lua\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)[1]
    (tmp_path / "init.lua").write_text(
        set_up.replace('{ "gector-d"', "{ " + command) + SESSION, encoding="utf-8"
    )
    (tmp_path / "a.md").write_bytes(b"She go to school.\r\n\r\nI left becuase it rained.\r\n")
    (tmp_path / ".gector-d.toml").touch()
    subprocess.run(["nvim", "--clean", "-n", "-l", "init.lua"], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / ".gector-d.toml").read_text() == 'words = ["becuase"]\n'
    assert (tmp_path / "a.md").read_bytes().decode().split("\r\n") == [
        "<!-- gector-d: ignore-next -->",
        "She go to school.",
        "",
        "I left becuase it rained.",
        "",
        "🙂 We bought three tickets.",
        "",
    ]
