"""Operations that share a house rule as a link or a bundle, open one, and keep a copy of it."""

import os
from dataclasses import replace
from itertools import count

import houserule
from houserule.api.rules import loaded_of
from houserule.authoring.bundling import check_whole, pack, stem_of
from houserule.authoring.links import bundle_in, link_to
from houserule.base.diagnostics import error
from houserule.read.locate import BUNDLE_SUFFIX, CAST_SUFFIXES
from houserule.service.context import Context, bundle_from
from houserule.service.files import save_file
from houserule.service.requests import Data, KeepSharedRequest, OpenSharedRequest, ShareRequest


def share(context: Context, request: ShareRequest) -> Data:
    if request.also or isinstance(request.cast, dict):
        raise error(None, "wrong-call", "only files can be shared", "Save the cast, and list `also` under `extends`.")
    rules = context.load_rules(request)
    bundle = pack(loaded_of(rules), request.question.copy())
    return {
        "link": link_to(bundle, request.address),
        "bundle": bundle.text,
        "name": stem_of(bundle.rules) + BUNDLE_SUFFIX,
        "files": list(bundle.files),
        "cast": bundle.cast,
    }


def open_shared(context: Context, request: OpenSharedRequest) -> Data:
    """Writes nothing. Later requests give the `bundle` back, to be run in place of the folder's files."""
    bundle = bundle_in(request.link) if request.bundle is None else bundle_from(request.bundle)
    is_other = bundle.release not in ("", houserule.__version__)
    found = {"bundle": bundle.text, "fragment": link_to(bundle, ""), "other_release": is_other and bundle.release}
    return vars(bundle) | found


def keep_shared(context: Context, request: KeepSharedRequest) -> Data:
    """One file gets a name that is free. Several get a new folder, where their names for each other still hold."""
    bundle = bundle_from(request.bundle)
    check_whole(bundle)
    if request.text is not None:
        bundle = replace(bundle, files=bundle.files | {bundle.rules: request.text})
    taken = {name.casefold() for name in (*os.listdir(context.folder.root), *request.taken)}
    taken |= {name.partition("/")[0] for name in taken}
    is_alone = len(bundle.files) == 1
    suffix = (".json" if bundle.rules.lower().endswith(".json") else ".yaml") * is_alone
    names = (f"{stem_of(bundle.rules)[:40]}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    free = next(name for name in names if name.casefold() not in taken)
    kept = {inner: free if is_alone else f"{free}/{inner}" for inner in bundle.files}
    paths = {inner: context.folder.path(name, CAST_SUFFIXES) for inner, name in kept.items()}
    for inner, text in bundle.files.items():
        save_file(paths[inner], kept[inner], text, None)
    return {"rules": kept[bundle.rules], "cast": bundle.cast and kept[bundle.cast]}
