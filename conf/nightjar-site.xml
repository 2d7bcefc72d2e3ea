<?xml version="1.0" encoding="UTF-8"?>
<!--
  Nightjar's settings, each shown with its default. None is needed on one machine.

  To change one, move its property out of the comment. Hadoop's settings may stand here too.
  The command line's conf option and a script's SET win over this file.
  Times take a unit (500ms, 30s, 10m, 2h, 7d), and sizes may (64k, 512m, 2g).
-->
<configuration>

  <!-- Directories -->

  <!-- Runs, their history and the trash, private to one user.
       Default: $NIGHTJAR_STATE_DIR; on a cluster, .nightjar in the user's HDFS home.
  <property><name>nightjar.state.dir</name><value>/user/etl/.nightjar</value></property> -->

  <!-- Tables that are created without a LOCATION. Default: warehouse in the state directory.
  <property><name>nightjar.warehouse.dir</name><value>/warehouse</value></property> -->

  <!-- The files that define tables. Default: catalog in the state directory.
  <property><name>nightjar.catalog.dir</name><value>/warehouse/_catalog</value></property> -->

  <!-- Further directories that no statement may replace or remove, nor any ancestor of them.
       Roots, homes, and the working, warehouse and state directories always are. Default: none.
  <property><name>nightjar.protected.dirs</name><value>/data/raw,/data/archive</value></property> -->

  <!-- How long replaced and dropped data stays in the trash.
  <property><name>nightjar.trash.retention</name><value>1d</value></property> -->

  <!-- How long an ended run's log and rows, and a stopped run's finished stages, are kept.
  <property><name>nightjar.run.retention</name><value>7d</value></property> -->

  <!-- ZooKeeper -->

  <!-- An ensemble. Default: none, and the commands of one machine share an embedded server.
  <property><name>nightjar.zookeeper.connect</name><value>zk1:2181,zk2:2181,zk3:2181</value></property> -->

  <!-- Nightjar's node in the ensemble; its parent must exist. Default: /nightjar-USER.
  <property><name>nightjar.zookeeper.root</name><value>/nightjar</value></property> -->

  <!-- Other identities that may use the catalog and the locks under that node, as scheme:id.
       Set it before the first run. Runs stay their creator's alone. Default: none.
  <property><name>nightjar.zookeeper.shared.with</name><value>sasl:etl,sasl:reports</value></property> -->

  <!-- How long a command tries to reach ZooKeeper at first. Later outages are waited out.
  <property><name>nightjar.zookeeper.connect.timeout</name><value>60s</value></property> -->

  <!-- How long an owner may be silent before its run and locks are free for others.
       An ensemble may shorten it to its own maxSessionTimeout.
  <property><name>nightjar.lease.timeout</name><value>30s</value></property> -->

  <!-- How many runs one standby scheduler drives at a time.
  <property><name>nightjar.standby.runs</name><value>4</value></property> -->

  <!-- Retries -->

  <!-- How often a stage or statement is tried when its surroundings fail.
       Also how many standby schedulers may die in a row under a run that gets no further.
  <property><name>nightjar.retry.attempts</name><value>4</value></property> -->

  <!-- The wait before the second attempt. It doubles each time, up to the maximum.
  <property><name>nightjar.retry.backoff</name><value>1s</value></property>
  <property><name>nightjar.retry.backoff.max</name><value>60s</value></property> -->

  <!-- A stage that makes no progress for this long is killed, and tried again.
  <property><name>nightjar.stage.timeout</name><value>2h</value></property> -->

  <!-- Where stages run -->

  <!-- In auto mode, a stage with more input than this runs on YARN, and the rest locally.
  <property><name>nightjar.cluster.threshold</name><value>1g</value></property> -->

  <!-- How many tasks run at once in this process. Default: the number of cores.
  <property><name>nightjar.local.slots</name><value>4</value></property> -->

  <!-- How many containers a run can count on.
  <property><name>nightjar.cluster.slots</name><value>32</value></property> -->

  <!-- The size of a task's container, in MiB.
  <property><name>nightjar.cluster.task.memory.mb</name><value>2048</value></property> -->

  <!-- A YARN job with no more input than this, in bytes, runs inside its application master.
  <property><name>nightjar.cluster.uber.bytes</name><value>67108864</value></property> -->

  <!-- What plans are made for -->

  <!-- How many tasks run at once. Default: the local or the cluster's slots.
  <property><name>nightjar.task.slots</name><value>8</value></property> -->

  <!-- What one task's operators may hold. Default: a share of the heap, or of the container.
  <property><name>nightjar.task.memory</name><value>512m</value></property> -->

  <!-- The largest side of a join, as it lies in memory, that is given to every task; 0 shuffles
       every join. Default: a sixth of the heap; on a cluster, a quarter of a task's memory.
  <property><name>nightjar.broadcast.max</name><value>256m</value></property> -->

  <!-- With off, joins keep their written order and no rewrite goes by estimated cost.
  <property><name>nightjar.optimizer</name><value>on</value></property> -->

  <!-- The planner's prices, in nanoseconds of one core. `nightjar calibrate` shows their present
       values, fits them to this machine and writes them at the end of this file.
         nightjar.cost.job.local           one more job in this process
         nightjar.cost.job.cluster         one more job on YARN: its delay, times the slots that wait
         nightjar.cost.build.row           putting a row in a hash table
         nightjar.cost.probe.row           looking a row up in a small table
         nightjar.cost.probe.row.uncached  the same, in a table of over 200,000 rows or in a reducer
         nightjar.cost.compare.pair        testing a pair of rows in a join without keys
         nightjar.cost.output.row          each row that a join gives
         nightjar.cost.output.byte         and each of its bytes
         nightjar.cost.persist.byte        each byte of a broadcast input
         nightjar.cost.shuffle.row         each row that is shuffled
         nightjar.cost.shuffle.byte        and each of its bytes
  <property><name>nightjar.cost.shuffle.byte</name><value>1.5</value></property> -->

</configuration>
