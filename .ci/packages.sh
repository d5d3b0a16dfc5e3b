# shellcheck shell=bash
# Shared by the install scripts, which need Debian or Ubuntu, root or sudo, and micromamba.

tools=${DICEYTABLE_TOOLS:-$PWD/.tools}

# from_debian PROGRAM [ARGUMENT...]: runs `apt-get install`, unless the program is on PATH. Without arguments, it
# installs the package of the program's name.
from_debian() {
  local program=$1 as_root=()
  shift
  if command -v "$program" >/dev/null; then
    return
  fi
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "${@:-$program}" >/dev/null
}

# from_conda_forge FOLDER PROGRAM ARGUMENT...: runs `micromamba create` for that folder of $tools, unless the
# program, a path in the folder, is there.
from_conda_forge() {
  local folder=$tools/$1 program=$2
  shift 2
  if [ -e "$folder/$program" ]; then
    return
  fi
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is needed to install $folder from conda-forge." >&2
    exit 1
  fi
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
}
