"""Lists the call sites of a C or C++ project as clang resolves them.

    python3 bench/graph/references/cpp.py CHECKOUT BUILD_FOLDER OUT.jsonl.gz [HEADER…]

BUILD_FOLDER holds compile_commands.json. It needs libclang 19 or later and its Python bindings. A site stands where its
callee's name is spelled, which may be in a macro's arguments or body. Its targets are the callee's declarations and definitions.
The HEADERs, such as bits/stdc++.h, are compiled once for all C++ files, which saves most of the time.
Those in `include/` wrap libraries whose macros change what a written operator calls.
"""

import ctypes
import functools
import gzip
import json
import os
import re
import sys
import tempfile
from collections import defaultdict

from clang.cindex import CompilationDatabase, CursorKind, Diagnostic, File, Index, TranslationUnit, c_object_p, conf

FUNCTIONS = {
    CursorKind.FUNCTION_DECL,
    CursorKind.CXX_METHOD,
    CursorKind.CONSTRUCTOR,
    CursorKind.DESTRUCTOR,
    CursorKind.CONVERSION_FUNCTION,
    CursorKind.FUNCTION_TEMPLATE,
}
NAMES = {CursorKind.DECL_REF_EXPR, CursorKind.MEMBER_REF_EXPR}
WRAPPERS = {CursorKind.UNEXPOSED_EXPR, CursorKind.PAREN_EXPR}
INCLUDE = os.path.join(os.path.dirname(os.path.realpath(__file__)), "include")

root, build, out = (os.path.realpath(each) for each in sys.argv[1:4])
headers = sys.argv[4:]
scratch = tempfile.TemporaryDirectory()
usr_at = {}  # (path, offset, name) of a declaration to the function's identity
places = defaultdict(set)  # identity to (path, line)
overloads = defaultdict(set)  # (scope, name) to (identity, path, least and most arguments)
calls = []
done = set()  # the files that have been read


@functools.cache
def path_of(file_name):
    """The path in the checkout, or nothing for a file outside it."""
    path = os.path.relpath(os.path.realpath(file_name), root)
    return None if path.startswith("..") else path


def path_at(location):
    return location.file and path_of(location.file.name)


@functools.cache
def lines_of(path):
    with open(os.path.join(root, path), "rb") as file:
        return file.read().split(b"\n")


def spelled_at(location):
    """Path, line and column of a token's text. The bindings give only where its macro is used."""
    file, line, column = ctypes.c_void_p(), ctypes.c_uint(), ctypes.c_uint()
    conf.lib.clang_getSpellingLocation(location, ctypes.byref(file), ctypes.byref(line), ctypes.byref(column), None)
    if not file:
        return path_at(location), location.line, location.column
    name = File(ctypes.cast(file, c_object_p)).name
    return path_of(name), line.value, column.value


def name_of(function):
    """Without the parameters that a class template's constructor has in its name."""
    return function.spelling if function.spelling.startswith("operator") else function.spelling.split("<")[0]


def declare(function):
    path = path_at(function.location)
    if not path:
        return
    usr = function.get_usr()
    usr_at[path, function.location.offset, name_of(function)] = usr
    places[usr].add((path, function.location.line))
    parameters = [each for each in function.get_children() if each.kind == CursorKind.PARM_DECL]
    least = sum(not any(token.spelling == "=" for token in each.get_tokens()) for each in parameters)
    most = sys.maxsize if "..." in function.type.spelling else len(parameters)
    overloads[function.semantic_parent.get_usr(), name_of(function)].add((usr, path, least, most))


def callee_name(call, callee):
    for child in call.get_children():
        while child is not None and child.kind in WRAPPERS:
            child = next(child.get_children(), None)
        if child is not None and child.kind in NAMES and child.referenced is not None and child.referenced == callee:
            return child
    return call


def note_call(call, visible, unseen):
    callee = call.referenced
    if callee is None or callee.kind not in FUNCTIONS:
        return
    path, line, column = spelled_at(callee_name(call, callee).location)
    if not path:
        return
    name, text = name_of(callee), lines_of(path)[line - 1]
    if callee.kind == CursorKind.CONSTRUCTOR:
        # A conversion or a copy has no text but that of its argument.
        argument = next(call.get_arguments(), None)
        converts = argument is not None and argument.extent == call.extent
        is_named = not converts and re.search(rb"\b%s\b(?!::)" % re.escape(name.encode()), text)
    else:
        is_named = not re.match(r"operator\b", name) or text[column - 1 :].startswith(b"operator")
    # An instance of a template stands where the template does.
    declared = (path_at(callee.location), callee.location.offset, name)
    if declared[0] and is_named and callee.kind != CursorKind.CONSTRUCTOR:
        unseen.append((declared, callee))
    # A default argument stands nowhere.
    count = sum(each.location.file is not None for each in call.get_arguments())
    calls.append(((path, line, column, name), declared, count, not is_named, visible))


def parse(source, flags):
    # No call inside an instance of a template is listed, so their bodies need not be made.
    unit = Index.create(excludeDecls=True).parse(source, ["-I", INCLUDE, *flags, "-w"], options=TranslationUnit.PARSE_INCOMPLETE)
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            print(diagnostic, file=sys.stderr)
    return unit


@functools.cache
def precompile(flags):
    """The flags that use the compiled headers, and the files in them."""
    handle, source = tempfile.mkstemp(".hpp", dir=scratch.name)
    with open(handle, "w") as file:
        file.writelines(f"#if __has_include(<{header}>)\n#include <{header}>\n#endif\n" for header in headers)
    unit = parse(source, flags)
    unit.save(f"{source}.pch")
    return (*flags, "-include-pch", f"{source}.pch"), read(unit)


def flags_of(command):
    words = list(command.arguments)[1:]
    return tuple(word for before, word in zip([""] + words, words) if not {before, word} & {"-o", "-c", "--"})


def read(unit, precompiled=frozenset()):
    visible = {path_of(each.include.name) for each in unit.get_includes()} | {path_of(unit.spelling)} | precompiled
    tops = [(path_at(each.location), each) for each in unit.cursor.get_children()]
    pending = [cursor for path, cursor in tops if path and path not in done]
    done.update(path for path, _ in tops)
    unseen = []
    while pending:
        cursor = pending.pop()
        if cursor.kind in FUNCTIONS:
            declare(cursor)
        elif cursor.kind == CursorKind.CALL_EXPR:
            note_call(cursor, visible, unseen)
        pending.extend(cursor.get_children())
    # A header is read once, but may declare more under another file's macros. A built-in is declared at its first use.
    for declared, callee in unseen:
        if declared not in usr_at and not callee.is_default_method() and not callee.spelling.startswith("__"):
            declare(callee)
    return visible


def sites():
    rivals = {usr: group for group in overloads.values() for usr, *_ in group}
    found = {}
    for key, declared, count, is_implicit, visible in calls:
        path, line, _, name = key
        usr = usr_at.get(declared)
        site = found.setdefault(key, {"path": path, "from": line, "line": line, "name": name, "targets": []})
        site["targets"] = sorted({*site["targets"], *places.get(usr, ())})
        if any(other != usr and at in visible and least <= count <= most for other, at, least, most in rivals.get(usr, ())):
            site["overloaded"] = True
        if is_implicit:
            site["implicit"] = True
    return [found[key] for key in sorted(found)]


for command in CompilationDatabase.fromDirectory(build).getAllCompileCommands():
    if command.filename.endswith((".c", ".cc", ".cpp", ".cxx")) and path_of(command.filename) not in {None, *done}:
        os.chdir(command.directory)
        flags, precompiled = flags_of(command), frozenset()
        if headers and not command.filename.endswith(".c"):
            flags, precompiled = precompile(flags)
        read(parse(command.filename, flags), precompiled)
with gzip.open(out, "wt") as file:
    file.writelines(json.dumps(site, separators=(",", ":")) + "\n" for site in sites())
