# One Linnet on PostgreSQL. Untried: no container engine has run this yet. See docs/deploy.md.
services:
  linnet:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    environment:
      LINNET_PUBLIC_URL: ${LINNET_PUBLIC_URL:-http://localhost:8080}
      LINNET_DATABASE_URL: postgres://linnet:${POSTGRES_PASSWORD:?set it in .env}@postgres/linnet?sslmode=disable
      # A proxy on the host arrives from the network's gateway, not from loopback.
      LINNET_TRUSTED_PROXIES: 172.16.0.0/12
    volumes: ["linnet:/data"]
    stop_grace_period: 40s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: linnet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "linnet"]
      interval: 2s
      retries: 30

volumes:
  linnet:
  postgres:
