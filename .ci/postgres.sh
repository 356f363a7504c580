# shellcheck shell=bash
# A throwaway PostgreSQL on a free loopback port. Source this, then call start_postgres, which
# sets $postgres_url, and stop_postgres.

postgres_tool() {
  local tool
  tool=$(printf '%s\n' /usr/lib/postgresql/*/bin/"$1" | sort -V | tail -n 1)
  if ((EUID == 0)); then # PostgreSQL refuses to run as root.
    (cd / && runuser -u postgres -- "$tool" "${@:2}")
  else
    "$tool" "${@:2}"
  fi
}

start_postgres() {
  local port options
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  postgres_data=$(mktemp -d /tmp/harchaon-postgres.XXXXXX)
  ((EUID != 0)) || chown postgres "$postgres_data"
  options="-h 127.0.0.1 -p $port -k $postgres_data -c fsync=off -c full_page_writes=off"
  postgres_tool initdb -D "$postgres_data" -U postgres -A trust -E UTF8 --locale C.UTF-8 --no-sync >/dev/null
  postgres_tool pg_ctl start -s -w -D "$postgres_data" -l "$postgres_data/log" -o "$options"
  # shellcheck disable=SC2034 # The caller reads it.
  postgres_url=postgresql://postgres@127.0.0.1:$port/postgres
}

stop_postgres() {
  [[ -n ${postgres_data-} ]] || return 0
  postgres_tool pg_ctl stop -s -m fast -D "$postgres_data" || true
  rm -rf "$postgres_data"
}
