# Makes a Ductus training set as an indexed Job, one pod a shard. A pod that is replaced resumes its shard.
# It needs a ReadWriteMany claim called ductus-data that holds corpus.txt and the static ductus binary.
apiVersion: batch/v1
kind: Job
metadata:
  name: ductus-dataset
spec:
  completionMode: Indexed
  completions: 16 # the N of --shard below
  parallelism: 8
  backoffLimitPerIndex: 3
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        fsGroup: 65532
      containers:
        - name: ductus
          image: busybox:1.37
          command: [/data/ductus, dataset]
          args:
            - --text=/data/corpus.txt
            - --count=10000000
            - --effects=scan
            - --format=webdataset
            - --jobs=4
            - --shard=$(SHARD)/16
            - --output=/data/lines
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            requests: { cpu: "4", memory: 512Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: ductus-data
