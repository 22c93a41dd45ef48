# One world on Kubernetes with Agones. For another, copy both objects under a new name.
# Push the image to a registry that the cluster can reach, and name it below.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: railhead-default
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 2Gi
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: railhead-default
spec:
  replicas: 1 # never more: a save has one server
  strategy:
    type: Recreate
  template:
    spec:
      ports:
        - name: game
          portPolicy: Static # so that the address outlives the pod
          protocol: UDP
          containerPort: 27600
          hostPort: 27600
        - name: web
          portPolicy: Static
          protocol: TCP
          containerPort: 27600
          hostPort: 27600
      eviction:
        safe: Always # it saves on SIGTERM, so a node may be drained
      health:
        initialDelaySeconds: 120 # to load a large map
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          enableServiceLinks: false # a Service named railhead would set RAILHEAD_PORT
          terminationGracePeriodSeconds: 60 # time for the last save
          securityContext:
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: railhead
              image: railhead
              env:
                - {name: RAILHEAD_WORLD, value: default}
                - {name: RAILHEAD_LOG_FORMAT, value: json}
              resources:
                requests: {cpu: 500m, memory: 256Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              persistentVolumeClaim:
                claimName: railhead-default
