#!/bin/sh
# Usage: sh start.sh PHP_WORKERS MAX_REQUESTS NGINX_WORKERS
# Runs PHP-FPM and then nginx from this folder alone, until either ends or stdin does.
set -eu
export WORKERS="$1" MAX_REQUESTS="$2"
settings="worker_processes $3;"

# nginx takes this variable for a list of sockets to inherit.
unset NGINX

# Raises the limit on open files, as the JVM and Node do for themselves.
# shellcheck disable=SC3045
ulimit -n "$(ulimit -H -n)" || true

# Under root, nginx's workers would run as a user who cannot read this folder.
if [ "$(id -u)" = 0 ]; then settings="$settings user root;"; fi

host=${HOST:-127.0.0.1}
case $host in *:*) host="[$host]" ;; esac
echo "listen $host:$PORT backlog=16384${SEND_BUFFER:+ sndbuf=$SEND_BUFFER};" >listen.conf

children=
trap 'trap - CHLD; kill $children 2>/dev/null || true; wait' EXIT
trap 'exit 0' TERM INT

"$FPM_PROGRAM" --nodaemonize --force-stderr --allow-to-run-as-root -n -c php.ini -p . -y php-fpm.conf &
children=$!
until [ -S php.sock ]; do
  sleep 0.02
  kill -0 "$children" 2>/dev/null
done

trap 'echo "nginx or PHP-FPM has ended" >&2; exit 1' CHLD
kill -0 "$children"
"$NGINX_PROGRAM" -e stderr -p "$PWD" -c nginx.conf -g "$settings" &
children="$children $!"

# Nothing is ever sent, so this returns when stdin ends.
read -r _ || true
