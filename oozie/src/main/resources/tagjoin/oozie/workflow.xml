<?xml version="1.0" encoding="UTF-8"?>
<!--
  Each action runs one stage, as "tagjoin stage" does. A stage that is up to date does nothing, and
  one that finds an earlier stage stale redoes it, so every kind of rerun is safe and no action
  needs a <prepare>. None is retried: a failed check would only fail again.

  Deploying writes the defaults of these properties to config-default.xml. "release" is the folder
  of one deployment's job file and jar, so a run in flight keeps the ones that it started with.
-->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="tagjoin-${jobName}">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
    <launcher>
      <queue>${queueName}</queue>
    </launcher>
    <configuration>
      <property><name>mapreduce.job.queuename</name><value>${queueName}</value></property>
    </configuration>
  </global>

  <start to="ingest"/>

  <action name="ingest" retry-max="0">
    <java>
      <main-class>tagjoin.pipeline.OozieAction</main-class>
      <arg>ingest</arg>
      <arg>job=${release}/job.yaml</arg>
      <arg>dataRoot=${dataRoot}</arg>
      <arg>paramProperties=${paramProperties}</arg>
      <arg>params=${params}</arg>
      <arg>nominalDate=${nominalDate}</arg>
      <arg>settings=${settings}</arg>
      <arg>replace=${replace}</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="join"/>
    <error to="fail"/>
  </action>

  <action name="join" retry-max="0">
    <java>
      <main-class>tagjoin.pipeline.OozieAction</main-class>
      <arg>join</arg>
      <arg>job=${release}/job.yaml</arg>
      <arg>dataRoot=${dataRoot}</arg>
      <arg>paramProperties=${paramProperties}</arg>
      <arg>params=${params}</arg>
      <arg>nominalDate=${nominalDate}</arg>
      <arg>settings=${settings}</arg>
      <arg>replace=${replace}</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="validate"/>
    <error to="fail"/>
  </action>

  <action name="validate" retry-max="0">
    <java>
      <main-class>tagjoin.pipeline.OozieAction</main-class>
      <arg>validate</arg>
      <arg>job=${release}/job.yaml</arg>
      <arg>dataRoot=${dataRoot}</arg>
      <arg>paramProperties=${paramProperties}</arg>
      <arg>params=${params}</arg>
      <arg>nominalDate=${nominalDate}</arg>
      <arg>settings=${settings}</arg>
      <arg>replace=${replace}</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="publish"/>
    <error to="fail"/>
  </action>

  <action name="publish" retry-max="0">
    <java>
      <main-class>tagjoin.pipeline.OozieAction</main-class>
      <arg>publish</arg>
      <arg>job=${release}/job.yaml</arg>
      <arg>dataRoot=${dataRoot}</arg>
      <arg>paramProperties=${paramProperties}</arg>
      <arg>params=${params}</arg>
      <arg>nominalDate=${nominalDate}</arg>
      <arg>settings=${settings}</arg>
      <arg>replace=${replace}</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
