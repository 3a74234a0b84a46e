#!/bin/sh
# Stands in for `node` in imagegate's entries, so that they outlive the Node that installed them. `../node` links to the
# one in use. Only when that is gone is another looked for, and linked in its place.
runtime=${0%/*/*}
[ -x "$runtime/node" ] && exec "$runtime/node" "$@"

# Prints the real program behind a shim, if it is new enough and can load the installed copy's image library.
check='
  const runtime = process.argv[1], oldest = require(runtime + "/package.json").engines.node.slice(2);
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) process.exit(1);
  if (process.arch !== require(runtime + "/runtime.json").arch) process.exit(1);
  process.execPath'

try() {
  folder=$1
  shift
  # A relative folder would be the project's, whose programs are not ours to run.
  case $folder in /*) [ -x "$folder/node" ] || return ;; *) return ;; esac
  node=$("$folder/node" -p "$check" "$runtime" </dev/null 2>/dev/null) && [ -x "$node" ] || return
  # Renamed into place, since parallel hooks may all be here at once.
  { command -p ln -s "$node" "$runtime/node.$$" && command -p mv -f "$runtime/node.$$" "$runtime/node"; } 2>/dev/null
  exec "$node" "$@"
}

rest=$PATH:
while [ -n "$rest" ]; do
  try "${rest%%:*}" "$@"
  rest=${rest#*:}
done

# Claude Code's PATH may still name the version that was removed, and the desktop app's names none.
data=${XDG_DATA_HOME:-$HOME/.local/share}
for bin in \
  "${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin \
  "${XDG_CONFIG_HOME:-$HOME/.config}"/nvm/versions/node/*/bin \
  "${FNM_DIR:-$data/fnm}"/node-versions/*/installation/bin \
  "$HOME/Library/Application Support/fnm"/node-versions/*/installation/bin \
  "$HOME"/.fnm/node-versions/*/installation/bin \
  "${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/*/bin \
  "${MISE_DATA_DIR:-$data/mise}"/installs/node/*/bin \
  "${ASDF_DATA_DIR:-$HOME/.asdf}"/installs/nodejs/*/bin \
  "${NODENV_ROOT:-$HOME/.nodenv}"/versions/*/bin \
  /opt/homebrew/opt/node*/bin /usr/local/opt/node*/bin /home/linuxbrew/.linuxbrew/opt/node*/bin \
  /usr/local/bin /usr/bin; do
  try "$bin" "$@"
done

echo 'imagegate: the Node that installed it is gone, and no other that is new enough was found. Install Node, or run imagegate install again.' >&2
exit 127
