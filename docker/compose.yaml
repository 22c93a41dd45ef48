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
      - "27600:27600/udp"
      - "27600:27600/tcp" # the page and its WebSocket
      - "127.0.0.1:27601:27601" # health and metrics, for this machine only
    environment: # taken from the shell, or from a file .env in this folder
      RAILHEAD_WORLD: ${RAILHEAD_WORLD:-}
      RAILHEAD_SERVER_NAME: ${RAILHEAD_SERVER_NAME:-}
      RAILHEAD_MOTD: ${RAILHEAD_MOTD:-}
      RAILHEAD_PASSWORD: ${RAILHEAD_PASSWORD:-}
      RAILHEAD_ADMIN_PASSWORD: ${RAILHEAD_ADMIN_PASSWORD:-}
      RAILHEAD_TRUSTED_PROXY: 10.27.60.6 # Caddy, below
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
