# From this folder: docker compose up -d. docs/hosting.md lists every setting.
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
      - "127.0.0.1:27601:27601" # health and metrics, for this machine only
    environment: # taken from the shell, or from a file .env in this folder
      RAILHEAD_WORLD: ${RAILHEAD_WORLD:-}
      RAILHEAD_SERVER_NAME: ${RAILHEAD_SERVER_NAME:-}
      RAILHEAD_MOTD: ${RAILHEAD_MOTD:-}
      RAILHEAD_PASSWORD: ${RAILHEAD_PASSWORD:-}
      RAILHEAD_ADMIN_PASSWORD: ${RAILHEAD_ADMIN_PASSWORD:-}
    volumes:
      - railhead:/data
      # - ./worlds:/worlds:ro # for RAILHEAD_WORLD=/worlds/town.osm.pbf
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # which rotates

volumes:
  railhead:
    name: railhead
