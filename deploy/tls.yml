# Added to docker-compose.yml, this makes nginx end TLS. docs/operators/compose.md has the steps.
services:
  nginx:
    ports:
      - "80:8080"
      - "443:8443"
    volumes:
      - ./deploy/tls.conf:/etc/farmers-wife/listen.conf:ro
      - "${CERTIFICATES:?name the folder of fullchain.pem and privkey.pem in .env}:/etc/farmers-wife/certificates:ro"

  app:
    environment:
      PUBLIC_URL: "${PUBLIC_URL:?put the https address of the site in .env}"
