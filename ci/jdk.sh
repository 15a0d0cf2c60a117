# shellcheck shell=sh
# Sourced by the other scripts: sets JAVA_HOME to a JDK 25 or newer, or says how to get one.

is_jdk() {
  [ -x "$1/bin/javac" ] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release"
}

find_jdk() {
  is_jdk "${JAVA_HOME:-}" && return
  on_path=$(readlink -f "$(command -v javac || echo /)" 2>/dev/null || true)
  for JAVA_HOME in "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* \
    /opt/*jdk* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    "${HOME:-}"/.local/share/mise/installs/java/* "${HOME:-}"/.asdf/installs/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    is_jdk "$JAVA_HOME" && return
  done
  echo "cbench needs JDK 25 or newer: install one from https://adoptium.net, or set JAVA_HOME to yours." >&2
  exit 2
}

need_maven() {
  command -v mvn >/dev/null && return
  echo "cbench needs Maven to build: install it with 'apt install maven' or 'brew install maven', or from https://maven.apache.org." >&2
  exit 2
}

case $(uname -s) in MINGW* | MSYS* | CYGWIN*)
  echo "cbench does not run on Windows itself: run it inside WSL2, which 'wsl --install' sets up." >&2
  exit 2
  ;;
esac
find_jdk
export JAVA_HOME
