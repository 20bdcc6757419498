# Untried: no container engine has built this yet. See docs/deploy.md.
FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /linnet ./server/cmd/linnet

FROM alpine:3
RUN adduser -D -u 10001 linnet && install -d -o linnet -m 700 /data
COPY --from=build /linnet /usr/local/bin/linnet
USER linnet
ENV LINNET_LISTEN=0.0.0.0:8080 LINNET_DATA_DIR=/data
# It holds the click journal, so it must outlast the container also on PostgreSQL.
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/-/ready"]
ENTRYPOINT ["linnet"]
CMD ["serve"]
