"""What a folder holds that should not be in an index unless the user asks for it."""

import fnmatch
import re
from pathlib import Path

_ALSO = "To index it, name it with --also."
LITTER = f"hidden, or a lock, a backup or a cache. {_ALSO}"
IGNORED = f"named by an ignore file. {_ALSO}"
SECRET = f"named like a file of keys or passwords. {_ALSO}"
GENERATED = f"generated or minified. {_ALSO}"
INSTALLED = f"a folder of installed packages or of caches. {_ALSO}"


def _names(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns.split())), re.IGNORECASE)


_LITTER = _names(".* ~$* *~ #*# thumbs.db desktop.ini __macosx __pycache__ $recycle.bin")
_SETTINGS = ("", ".json", ".yml", ".yaml", ".toml", ".ini", ".cfg", ".conf", ".xml", ".properties", ".csv", ".txt")
_SECRETS = _names(
    "id_rsa* id_dsa* id_ecdsa* id_ed25519* *.pem *.key *.ppk *.p8 *.p12 *.pfx *.jks *.keystore *.kdbx *.ovpn *.env "
    "*.secret *.tfstate *.tfstate.* *.tfvars *.htpasswd htpasswd shadow kubeconfig _netrc wp-config.php "
    "client_secret*.json service[-_]account*.json *accesskeys.csv *passwords.csv token.json "
    + " ".join(name + suffix for name in ("credentials", "secret", "secrets", "passwords") for suffix in _SETTINGS)
)
_GENERATED = _names(
    "*.min.* *.js.map *.css.map *.lock *-lock.json *-lock.yaml npm-shrinkwrap.json go.sum *.svg *.eps *.ps *.aux"
)
_GENERATOR_MARK = re.compile(
    rb"@generated\b|generated\b.{0,200}do not edit|do not edit.{0,200}generated", re.IGNORECASE
)
_MINIFIABLE = (".js", ".mjs", ".cjs", ".css")
_MINIFIED_LINE = 300


def is_litter(name: str) -> bool:
    """Hidden files, and the locks, backups and thumbnails that programs leave."""
    return bool(_LITTER.match(name))


def unwanted_name(name: str) -> str | None:
    """Why a file of this name is left out."""
    name = name.removesuffix(".gz")
    return SECRET if _SECRETS.match(name) else GENERATED if _GENERATED.match(name) else None


def is_installed(folder: Path) -> bool:
    marks = ("pyvenv.cfg", "CACHEDIR.TAG", "conda-meta")
    return folder.name in ("node_modules", "site-packages") or any((folder / mark).exists() for mark in marks)


def is_generated(code: bytes, suffix: str) -> bool:
    is_minified = suffix in _MINIFIABLE and len(code) > _MINIFIED_LINE * (code.count(b"\n") + 3)
    return is_minified or bool(_GENERATOR_MARK.search(code, 0, 500))
