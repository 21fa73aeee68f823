# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: driftwatch
  namespace: driftwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: driftwatch
    app.kubernetes.io/name: driftwatch
    app.kubernetes.io/version: 0.2.0
spec:
  replicas: 2
  minReadySeconds: 30
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/component: exporter
      app.kubernetes.io/instance: driftwatch
      app.kubernetes.io/name: driftwatch
  template:
    metadata:
      labels:
        app.kubernetes.io/component: exporter
        app.kubernetes.io/instance: driftwatch
        app.kubernetes.io/name: driftwatch
        app.kubernetes.io/version: 0.2.0
    spec:
      serviceAccountName: driftwatch
      automountServiceAccountToken: true
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: exporter
                    app.kubernetes.io/instance: driftwatch
                    app.kubernetes.io/name: driftwatch
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: exporter
                    app.kubernetes.io/instance: driftwatch
                    app.kubernetes.io/name: driftwatch
                topologyKey: topology.kubernetes.io/zone
              weight: 50
      containers:
        - name: driftwatch
          image: driftwatch:0.2.0
          imagePullPolicy: IfNotPresent
          args:
            - serve
            - --config.file=/etc/driftwatch/driftwatch.yaml
            - --log.level=info
            - --log.format=json
          env:
            - name: DRIFTWATCH_CONFIG_FILE
              value: /etc/driftwatch/driftwatch.yaml
          ports:
            - name: metrics
              containerPort: 10180
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /-/healthy
              port: metrics
              scheme: HTTP
            periodSeconds: 20
            timeoutSeconds: 10
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /-/ready
              port: metrics
              scheme: HTTP
            periodSeconds: 5
            timeoutSeconds: 5
          startupProbe:
            failureThreshold: 60
            httpGet:
              path: /-/healthy
              port: metrics
              scheme: HTTP
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 50m
              memory: 192Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - name: config
              mountPath: /etc/driftwatch
              readOnly: true
      volumes:
        - name: config
          projected:
            sources:
              - configMap:
                  name: driftwatch
