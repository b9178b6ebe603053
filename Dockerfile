# The image of the function and of its in-pod programs. `make xpkg` builds the same one without Docker.
#
#   docker buildx build --platform=linux/amd64,linux/arm64 --build-arg VERSION=v0.1.0 .

# Go cross-compiles, so the build runs natively whatever the target.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN --mount=type=cache,target=/go/pkg/mod go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags="-s -w -X main.version=$VERSION" -o /function . && \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -tags=grpcnotrace -o /helper ./cmd/helper && \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /runner ./cmd/runner && \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /snapshot ./cmd/snapshot && \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /charts ./cmd/charts

# The function and the runner call nobody, and the other three have CA roots built in, so no other file is needed.
FROM scratch
COPY --from=build /function /helper /runner /snapshot /charts /
USER 65532:65532
EXPOSE 9443
ENTRYPOINT ["/function"]
