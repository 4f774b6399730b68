# shellcheck shell=sh
# Finds or installs the programs that the tests need. To get the right Node on PATH in your own shell:
#
#   . scripts/lib/tools.sh && need_node
#
# The functions return rather than exit, so that they cannot close that shell.

sameworld_tools=${SAMEWORLD_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sameworld/tools}

tools_say() {
  printf 'sameworld: %s\n' "$1" >&2
}

# conda_install FOLDER PACKAGE: from conda-forge into the user's cache, which needs no root.
conda_install() {
  command -v micromamba >/dev/null || return 1
  tools_say "installing $2 from conda-forge into $sameworld_tools/$1"
  mkdir -p "$sameworld_tools" &&
    micromamba create --yes --quiet --root-prefix "$sameworld_tools/mamba" --prefix "$sameworld_tools/$1" \
      --override-channels --channel conda-forge "$2" >&2
}

as_root() {
  if [ "$(id -u)" -eq 0 ]; then
    "$@"
  elif [ -t 0 ]; then
    sudo "$@"
  else
    sudo -n "$@"
  fi
}

apt_update() {
  [ -z "${apt_updated:-}" ] || return 0
  command -v apt-get >/dev/null || return 1
  [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null || return 1
  tools_say "updating apt's package lists"
  as_root apt-get update -qq >&2 && apt_updated=1
}

apt_install() {
  tools_say "installing $* with apt-get"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Node has the global WebSocket that the client uses from version 22 on.
have_node() {
  command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)' 2>/dev/null
}

use_cached_node() {
  [ -x "$sameworld_tools/node/bin/node" ] || return 1
  export PATH="$sameworld_tools/node/bin:$PATH"
  have_node
}

apt_has_node() {
  LC_ALL=C apt-cache policy nodejs | awk '/Candidate:/ { sub(/^[0-9]+:/, "", $2); ok = $2 + 0 >= 22 } END { exit !ok }'
}

# Puts Node 22 or newer on PATH.
need_node() {
  if have_node || use_cached_node; then return 0; fi
  if conda_install node 'nodejs=22' && use_cached_node; then return 0; fi
  if apt_update && apt_has_node && apt_install nodejs npm && have_node; then return 0; fi
  tools_say "the tests need Node 22 or newer with npm; put them on PATH, or install micromamba and run this again"
  return 1
}

# The headless shell comes first: it is the same engine, without the windows that cost a whole browser much of its CPU.
find_chromium() {
  for CHROMIUM in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable \
    '/Applications/Chromium.app/Contents/MacOS/Chromium' \
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'; do
    if CHROMIUM=$(command -v "$CHROMIUM") && "$CHROMIUM" --version >/dev/null 2>&1; then
      export CHROMIUM
      return 0
    fi
  done
  unset CHROMIUM
  return 1
}

# Exports CHROMIUM, the full path of a browser.
need_chromium() {
  if [ -n "${CHROMIUM:-}" ]; then
    if "$CHROMIUM" --version >/dev/null 2>&1; then
      CHROMIUM=$(command -v "$CHROMIUM")
      export CHROMIUM
      return 0
    fi
    tools_say "CHROMIUM ($CHROMIUM) does not run; point it at Chromium or Chrome, or unset it"
    return 1
  fi
  if find_chromium; then return 0; fi
  if apt_update && { apt_install chromium-headless-shell || apt_install chromium; } && find_chromium; then return 0; fi
  tools_say "the tests need Chromium or Chrome; install one (Debian: apt-get install chromium), or set CHROMIUM to its path"
  return 1
}

have_xvfb() {
  command -v Xvfb >/dev/null && command -v xdotool >/dev/null || return 1
  libraries=$(PATH=$PATH:/sbin ldconfig -p)
  case $libraries in *libGL.so.1*) ;; *) return 1 ;; esac
  case $libraries in *libGLX_mesa*) ;; *) return 1 ;; esac
}

# A display with no screen, OpenGL with no graphics card, and a pointer to move. The window is tested on Linux alone.
need_xvfb() {
  if [ "$(uname)" != Linux ] || have_xvfb; then return 0; fi
  if apt_update && apt_install xvfb xdotool libgl1 libglx-mesa0 libgl1-mesa-dri && have_xvfb; then return 0; fi
  tools_say "the tests need Xvfb, xdotool and Mesa; install them (Debian: apt-get install xvfb xdotool libgl1 libgl1-mesa-dri)"
  return 1
}

have_postgres() {
  [ -x "$1/initdb" ] && [ -x "$1/pg_ctl" ] || return 1
  # PostgreSQL refuses to run as root, so root's tests run it as nobody, who may not reach root's cache.
  [ "$(id -u)" -ne 0 ] || setpriv --reuid=nobody --regid=65534 --clear-groups sh -c '"$0" --version' "$1/initdb" >/dev/null 2>&1
}

find_postgres() {
  for POSTGRES_BIN in "$(dirname -- "$(command -v pg_ctl || echo /)")" /usr/lib/postgresql/*/bin "$sameworld_tools/postgres/bin"; do
    if have_postgres "$POSTGRES_BIN"; then
      export POSTGRES_BIN
      return 0
    fi
  done
  unset POSTGRES_BIN
  return 1
}

# Exports POSTGRES_BIN, the folder of initdb and pg_ctl. The tests start a server of their own with them.
need_postgres() {
  if [ -n "${POSTGRES_BIN:-}" ]; then
    export POSTGRES_BIN
    if have_postgres "$POSTGRES_BIN"; then return 0; fi
    tools_say "POSTGRES_BIN ($POSTGRES_BIN) has no initdb and pg_ctl that run; point it at their folder, or unset it"
    return 1
  fi
  if find_postgres; then return 0; fi
  if [ "$(id -u)" -ne 0 ] && conda_install postgres postgresql && find_postgres; then return 0; fi
  if apt_update && apt_install postgresql && find_postgres; then return 0; fi
  tools_say "the tests need PostgreSQL; install it (Debian: apt-get install postgresql), or set POSTGRES_BIN to the folder of its initdb"
  return 1
}

find_nginx() {
  for NGINX in nginx /usr/sbin/nginx "$sameworld_tools/nginx/bin/nginx"; do
    if NGINX=$(command -v "$NGINX") && "$NGINX" -v >/dev/null 2>&1; then
      export NGINX
      return 0
    fi
  done
  unset NGINX
  return 1
}

# Exports NGINX, the full path of nginx. The tests start one of their own, on loopback and in a folder of its own.
need_nginx() {
  if [ -n "${NGINX:-}" ]; then
    export NGINX
    if "$NGINX" -v >/dev/null 2>&1; then return 0; fi
    tools_say "NGINX ($NGINX) does not run; point it at nginx, or unset it"
    return 1
  fi
  if find_nginx; then return 0; fi
  if [ "$(id -u)" -ne 0 ] && conda_install nginx nginx && find_nginx; then return 0; fi
  if apt_update && apt_install nginx && find_nginx; then return 0; fi
  tools_say "the tests need nginx; install it (Debian: apt-get install nginx), or set NGINX to its path"
  return 1
}

# The tests make their certificates with it.
need_openssl() {
  if command -v openssl >/dev/null; then return 0; fi
  if apt_update && apt_install openssl; then return 0; fi
  tools_say "the tests need openssl; install it (Debian: apt-get install openssl)"
  return 1
}

# need_npm_packages FOLDER: installs again whenever the manifest or the lock file has changed.
need_npm_packages() (
  cd "$1" || exit
  wanted=$(cksum package.json package-lock.json)
  [ "$wanted" != "$(cat node_modules/.installed 2>/dev/null)" ] || exit 0
  tools_say "installing npm packages into $1/node_modules"
  npm ci --no-audit --no-fund >&2 && printf '%s\n' "$wanted" >node_modules/.installed
)
