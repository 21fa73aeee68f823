# Build from the repository's root: docker build --file deploy/Dockerfile --tag driftwatch:0.2.0 .
ARG NODE_IMAGE=node:24-alpine

# What is built runs on any processor, and npm often crashes under emulation.
FROM --platform=$BUILDPLATFORM ${NODE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY build.config.ts tsconfig.json ./
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund
COPY LICENSE ./
COPY alerts/runbooks alerts/runbooks
COPY alerts/driftwatch.tmpl alerts/
# Copied files keep the modes of the checkout, which may hide them from other users.
RUN chmod -R a+rX LICENSE package.json alerts && mkdir bin && ln -s ../dist/cli/main.js bin/driftwatch

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/bin bin
COPY --from=build /app/alerts alerts
COPY --from=build /app/package.json /app/LICENSE ./
ENV NODE_ENV=production PATH=/app/bin:$PATH DRIFTWATCH_LISTEN_ADDRESS=:10180
# A number, so that the kubelet can tell that it is not root. Any other user works too, as on OpenShift.
USER 65532:65532
EXPOSE 10180
ENTRYPOINT ["driftwatch"]
CMD ["serve"]
