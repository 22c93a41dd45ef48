#!/usr/bin/env bash
# Builds the real Dockerfile, drives a train in a container by Chromium and from the console, stops
# it, and resumes in a new one from the volume. Also checks heights, metrics and Compose.
#   usage: image.sh [docker|buildah]     By default Docker, if its engine answers. buildah needs root.
# shellcheck source=tests/system/common.sh
source "$(dirname "$0")/common.sh"

engine=${1:-$(docker info &>/dev/null && echo docker || echo buildah)}
name=railhead-check-$$
# The containers share this machine's network, so they stay on loopback and take free ports.
settings=(--network host --env RAILHEAD_BIND=127.0.0.1 --env RAILHEAD_HTTP=127.0.0.1:0)

docker_build() {
    quietly docker build -f "$root/docker/Dockerfile" -t "$name" "$root"
}
docker_serve() {
    docker run --rm --name "$name" "${settings[@]}" --env RAILHEAD_PORT=0 -v "$name:/data" "$name"
}
docker_exec() {
    docker exec -i --env "RAILHEAD_PORT=$port" "$name" "$@"
}
docker_stop() {
    docker stop "$name" >/dev/null
}
docker_clean_up() {
    docker rm -f "$name" && docker volume rm "$name" && docker rmi "$name"
}

buildah() {
    command buildah --root "$scratch/images" --runroot "$scratch/run" --storage-driver vfs "$@"
}
buildah_build() {
    bootstrap "$scratch/base.tar" --variant=minbase
    container=$(buildah from scratch)
    quietly buildah add "$container" "$scratch/base.tar"
    quietly buildah commit --rm "$container" base
    copy_project "$scratch/project"
    quietly buildah bud --isolation chroot --network host --format docker --pull-never \
        --build-arg BASE=localhost/base -f "$scratch/project/docker/Dockerfile" -t "$name" \
        "$scratch/project"
    buildah images --format 'Image {{.Name}}: {{.Size}}' | grep -E "base|$name"
    # As Docker does, start the volume as a copy of the image's folder.
    container=$(buildah from --pull-never "$name")
    cp -a "$(buildah mount "$container")/data" "$scratch/volume"
}
buildah_run() {
    buildah run --isolation chroot -v "$scratch/volume:/data" "${settings[@]}" \
        --env "RAILHEAD_PORT=${port:-0}" "$container" -- "$@"
}
buildah_renew() {
    quietly buildah rm "$container"
    container=$(buildah from --pull-never "$name")
    buildah config --volume /data- "$container" # or the image's VOLUME hides the mount
}
buildah_serve() {
    # shellcheck disable=SC2016 # it is the container's shell that expands it
    buildah_run sh -c 'echo $$ >/tmp/pid && exec railhead-server'
}
buildah_exec() {
    buildah_run "$@"
}
buildah_stop() {
    kill "$(buildah_run cat /tmp/pid)" # buildah would not pass the signal on
}
buildah_clean_up() {
    [[ -z ${server:-} ]] || buildah_stop
}

clean_up() {
    "${engine}_clean_up" &>/dev/null
}

inside() {
    "${engine}_exec" "$@"
}

start() {
    port=''
    [[ $engine == docker ]] || buildah_renew
    : >"$scratch/log"
    "${engine}_serve" </dev/null >>"$scratch/log" 2>&1 &
    server=$!
    port=$(logged_port "$scratch/log" 'listening on')
}

stop() {
    "${engine}_stop"
    wait "$server" || fail "the server did not exit with 0: $(cat "$scratch/log")"
    server=''
}

# Prints the world's time and how far the train has run, from the last reply.
console() {
    printf '%s\n' "$@" 'show spare' | inside railhead-cli --json console | tail -n 1 |
        jq -r '"\(.t) \(.train.odometer_m)"'
}

# Debian 12 has promtool only with Prometheus itself.
borrow promtool "$(apt-cache search -n '^promtool$' | grep -o '^promtool' || echo prometheus)"

compose=(docker compose)
"${compose[@]}" version &>/dev/null || compose=(docker-compose)
if printf '%s\n' 2.24 "$("${compose[@]}" version --short | tr -d v)" | sort -C -V; then
    cp -r "$root/docker" "$scratch/compose"
    rm -f "$scratch/compose/.env"
    "${compose[@]}" -f "$scratch/compose/compose.yaml" --profile https config -q
    echo RAILHEAD_PASWORD=secret >"$scratch/compose/.env"
    [[ $("${compose[@]}" -f "$scratch/compose/compose.yaml" config) == *RAILHEAD_PASWORD* ]] ||
        fail "a misspelt name in .env would not reach the server"
    echo "The Compose file is sound."
else
    echo "The Compose file was not checked: that needs Compose 2.24 or later."
fi

"${engine}_build"
start
[[ $(inside id -u) != 0 ]] || fail "the server runs as root"
! inside dpkg-query -W | grep -Ei 'sdl|libgl[1x-]|libx11|mesa' || fail "the image holds graphics"
inside railhead-cli status >/dev/null || fail "the health check"
echo players | inside railhead-cli --json console | jq -e '.players[0].role == "admin"' >/dev/null ||
    fail "the console is not an admin"
http=127.0.0.1:$(logged_port "$scratch/log" 'http on')
curl -fsS --noproxy '*' "$http/healthz" >/dev/null
curl -fsS --noproxy '*' "$http/metrics" | promtool check metrics
echo "It is healthy, its console is an admin, and promtool accepts its metrics."

check_heights inside
echo "It reads projected heights."

web_port=$(logged_port "$scratch/log" 'web on')
check_page "$web_port"
quietly /usr/bin/python3 -B "$root/tests/system/by_link.py" "$web_port" "$port"
inside railhead-cli --server "ws://127.0.0.1:$web_port" status >/dev/null || fail "ws://"
echo "Chromium opened its page, and drove and stopped a train."

read -r before_s before_m < <(console 'take spare' 'speed 20' 'wait 8' 'speed 0' 'wait stopped')
jq -en "$before_m > 1" >/dev/null || fail "the train did not move"
key=$(grep -o 'key is .*' "$scratch/log")
stop
start
read -r after_s after_m < <(console)
jq -en "$after_s > $before_s and ($after_m - $before_m | fabs) < 0.1" >/dev/null ||
    fail "it stopped at $before_s s and $before_m m, but resumed at $after_s s and $after_m m"
grep -qF "$key" "$scratch/log" || fail "the server's key changed"
inside sh -c 'railhead-server backup /data/railhead.backup && export RAILHEAD_DATA=/tmp/restored &&
    railhead-server restore /data/railhead.backup && railhead-server replay --verify &&
    cmp /data/server.key /tmp/restored/server.key' &>"$scratch/output" ||
    fail "backup and restore: $(cat "$scratch/output")"
stop
echo "The train had run $before_m m at $before_s s; in a new container, $after_m m at $after_s s."
