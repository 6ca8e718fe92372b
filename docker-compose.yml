# nginx, any number of app servers, PostgreSQL and Redis. docs/operators/compose.md is the manual.
services:
  nginx:
    image: nginxinc/nginx-unprivileged:stable-alpine
    restart: unless-stopped
    command: ["nginx", "-p", "/tmp", "-e", "stderr", "-c", "/etc/farmers-wife/nginx.conf"]
    ports:
      - "${LISTEN:-127.0.0.1:8000}:8080"
    volumes:
      - ./deploy/nginx.conf:/etc/farmers-wife/nginx.conf:ro
      - ./deploy/servers.conf:/etc/farmers-wife/servers.conf:ro
      - ./deploy/plain.conf:/etc/farmers-wife/listen.conf:ro
    ulimits:
      nofile: 65536
    # Open sockets would hold up a graceful stop. Their clients reconnect.
    stop_signal: SIGTERM
    healthcheck:
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/healthz"]
      interval: 15s
      timeout: 15s
    depends_on:
      app:
        condition: service_healthy
    logging: &logging
      driver: local

  app:
    build: .
    restart: unless-stopped
    # Its health check is in the Dockerfile. No port is published, so only nginx reaches it.
    command: ["serve", "--host", "0.0.0.0", "--metrics-host", "0.0.0.0", "--metrics-port", "9000"]
    init: true
    deploy:
      replicas: ${APP_SERVERS:-2}
    stop_grace_period: 20s
    logging: *logging
    volumes:
      - type: bind
        source: "${PAGES_DIR:-./deploy/pages}"
        target: /pages
        read_only: true
    environment:
      SITE_NAME: "${SITE_NAME:-}"
      CONTACT: "${CONTACT:-}"
      PAGES_DIR: /pages
      SECRET_KEY: "${SECRET_KEY:?put a long random value in .env}"
      DATABASE_URL: "postgres://farmer:${POSTGRES_PASSWORD:?put a random hex value in .env}@postgres:5432/farmers_wife"
      REDIS_URL: "redis://redis:6379/0"
      PUBLIC_URL: "${PUBLIC_URL:-}"
      ALLOWED_HOSTS: "${ALLOWED_HOSTS:-}"
      # Wherever Docker puts its network. nginx replaces the header that a visitor sends.
      TRUSTED_PROXIES: "${TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}"
      SMTP_URL: "${SMTP_URL:-}"
      MAIL_FROM: "${MAIL_FROM:-}"
      DAILY_RULES: "${DAILY_RULES:-}"
      MIN_MS_PER_MOVE: "${MIN_MS_PER_MOVE:-}"
      UNPROVEN_MS_PER_MOVE: "${UNPROVEN_MS_PER_MOVE:-}"
      SOLVER_PROCESSES: "${SOLVER_PROCESSES:-}"
      LOG_FORMAT: "${LOG_FORMAT:-}"
      TIME_ZONE: "${TIME_ZONE:-}"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    # Each app server takes up to 21.
    command: ["postgres", "-c", "max_connections=${POSTGRES_CONNECTIONS:-200}"]
    shm_size: 256mb
    logging: *logging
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
    logging: *logging
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
      retries: 12

volumes:
  postgres:
