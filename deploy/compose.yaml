# DISCORD_TOKEN=... docker compose --file deploy/compose.yaml up --detach --build
name: timaeus
services:
  timaeus:
    build: ..
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN first}
    volumes:
      - data:/data
    # The bot gives commands and posts in flight up to 12 seconds to finish.
    stop_grace_period: 20s
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
volumes:
  data:
