#!/bin/sh
# Installs the committed tree with `npm install -g`, from a tarball and from a Git URL, into a throw-away prefix.
# It is apart from the tests because each install downloads the dependencies and builds.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone --quiet "$(dirname "$0")/.." "$work/clone"
cd "$work"
# npm on Windows does not know the paths of Git's shell.
clone=$(node -p 'url.pathToFileURL("clone").href')
tarball=$(cd clone && npm pack --silent)
mkdir project
printf 'def greet():\n    pass\n' >project/a.py

for source in "./clone/$tarball" "git+$clone"; do
  npm install --global --prefix prefix "$source"
  spectra=prefix/bin/spectra
  [ -e "$spectra" ] || spectra=prefix/spectra
  "$spectra" context greet --path project | grep 'a.py:1-2'
  rm -rf prefix
done
