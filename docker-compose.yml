# The site on PostgreSQL and Redis. docs/hosting.md says how to make the two secrets.
services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:${PORT:-8000}:8000"
    environment:
      SECRET_KEY: "${SECRET_KEY:?put a long random value in .env}"
      DATABASE_URL: "postgres://farmer:${POSTGRES_PASSWORD:?put a random hex value in .env}@postgres:5432/farmers_wife"
      REDIS_URL: "redis://redis:6379/0"
      PUBLIC_URL: "${PUBLIC_URL:-}"
      ALLOWED_HOSTS: "${ALLOWED_HOSTS:-}"
      TRUSTED_PROXIES: "${TRUSTED_PROXIES:-}"
      SMTP_URL: "${SMTP_URL:-}"
      MAIL_FROM: "${MAIL_FROM:-}"
      DAILY_RULES: "${DAILY_RULES:-}"
      TIME_ZONE: "${TIME_ZONE:-}"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_DB: farmers_wife
      POSTGRES_USER: farmer
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?put a random hex value in .env}"
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image first runs a setup server on its Unix socket alone.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "farmer", "-d", "farmers_wife"]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # Redis carries only what may be lost.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
      retries: 12

volumes:
  postgres:
