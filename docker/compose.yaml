# From this folder: docker compose up -d. docs/hosting.md lists every setting.
# For HTTPS, set DOMAIN in .env, and: docker compose --profile https up -d
services:
  railhead:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: railhead
    container_name: railhead
    restart: unless-stopped
    stop_grace_period: 1m # time for the last save
    ports:
      - "${RAILHEAD_PORT:-27600}:${RAILHEAD_PORT:-27600}/udp"
      - "${RAILHEAD_PORT:-27600}:${RAILHEAD_PORT:-27600}/tcp" # the page and its WebSocket
      - "127.0.0.1:27601:27601" # health and metrics, for this machine only
    env_file: [{path: .env, required: false}] # all of it, so that a misspelt name is refused
    environment: # taken from the shell, or from a file .env in this folder
      RAILHEAD_WORLD: ${RAILHEAD_WORLD:-}
      RAILHEAD_TRAFFIC: ${RAILHEAD_TRAFFIC:-}
      RAILHEAD_SEED: ${RAILHEAD_SEED:-}
      RAILHEAD_BBOX: ${RAILHEAD_BBOX:-}
      RAILHEAD_KEEP: ${RAILHEAD_KEEP:-}
      RAILHEAD_ELEVATION: ${RAILHEAD_ELEVATION:-}
      RAILHEAD_GTFS: ${RAILHEAD_GTFS:-}
      RAILHEAD_DATE: ${RAILHEAD_DATE:-}
      RAILHEAD_START: ${RAILHEAD_START:-}
      RAILHEAD_THREADS: ${RAILHEAD_THREADS:-}
      RAILHEAD_PORTABLE: ${RAILHEAD_PORTABLE:-}
      RAILHEAD_FAR_TRAINS: ${RAILHEAD_FAR_TRAINS:-}
      RAILHEAD_TRACE: ${RAILHEAD_TRACE:-}
      RAILHEAD_TRACE_HZ: ${RAILHEAD_TRACE_HZ:-}
      RAILHEAD_EVENTS: ${RAILHEAD_EVENTS:-}
      RAILHEAD_BIND: ${RAILHEAD_BIND:-}
      RAILHEAD_PORT: ${RAILHEAD_PORT:-}
      RAILHEAD_WEB: ${RAILHEAD_WEB:-}
      RAILHEAD_TRUSTED_PROXY: ${RAILHEAD_TRUSTED_PROXY:-10.27.60.6} # Caddy, below
      RAILHEAD_HTTP: ${RAILHEAD_HTTP:-0.0.0.0:27601}
      RAILHEAD_DATA: ${RAILHEAD_DATA:-/data}
      RAILHEAD_NO_SAVE: ${RAILHEAD_NO_SAVE:-}
      RAILHEAD_AUTOSAVE: ${RAILHEAD_AUTOSAVE:-}
      RAILHEAD_PAUSE_WHEN_EMPTY: ${RAILHEAD_PAUSE_WHEN_EMPTY:-}
      RAILHEAD_SERVER_NAME: ${RAILHEAD_SERVER_NAME:-}
      RAILHEAD_MOTD: ${RAILHEAD_MOTD:-}
      RAILHEAD_MAX_PLAYERS: ${RAILHEAD_MAX_PLAYERS:-}
      RAILHEAD_MAX_PER_ADDRESS: ${RAILHEAD_MAX_PER_ADDRESS:-}
      RAILHEAD_ALLOW_LIST: ${RAILHEAD_ALLOW_LIST:-}
      RAILHEAD_DEFAULT_ROLE: ${RAILHEAD_DEFAULT_ROLE:-}
      RAILHEAD_LOG_FORMAT: ${RAILHEAD_LOG_FORMAT:-}
      RAILHEAD_AUDIT_LOG: ${RAILHEAD_AUDIT_LOG:-}
      RAILHEAD_PASSWORD: ${RAILHEAD_PASSWORD:-}
      RAILHEAD_PASSWORD_FILE: ${RAILHEAD_PASSWORD_FILE:-}
      RAILHEAD_ADMIN_PASSWORD: ${RAILHEAD_ADMIN_PASSWORD:-}
      RAILHEAD_ADMIN_PASSWORD_FILE: ${RAILHEAD_ADMIN_PASSWORD_FILE:-}
    networks: [game]
    volumes:
      - railhead:/data
      # - ./worlds:/worlds:ro # for RAILHEAD_WORLD=/worlds/town.osm.pbf
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # which rotates

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAM: railhead:${RAILHEAD_PORT:-27600}
    networks:
      game:
        ipv4_address: 10.27.60.6
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data # its certificates
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

# Caddy has a fixed address so that it alone is trusted. Strangers can come from the gateway's.
networks:
  game:
    ipam:
      config:
        - subnet: 10.27.60.0/29

volumes:
  railhead:
    name: railhead
  caddy:
