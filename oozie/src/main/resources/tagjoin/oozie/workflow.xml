<?xml version="1.0" encoding="UTF-8"?>
<!--
  Each action runs one stage, as "tagjoin stage" does. A stage that is up to date does nothing, and
  one that finds an earlier stage stale redoes it, so every kind of rerun is safe and no action
  needs a <prepare>. None is retried: a failed check would only fail again.

  Deploying writes the defaults of these properties to config-default.xml. "release" is the folder
  of one deployment's job file, jar and launcher settings, so a run in flight keeps its own. With an
  address to notify, a failed action leads to a mail, and from there to the kill node. A night that
  publishes with expired rows, or with a warning from history, sends a mail too.
-->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="tagjoin-${jobName}">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
    <launcher>
      <queue>${queueName}</queue>
    </launcher>
    <job-xml>${release}/action.xml</job-xml>
    <configuration>
      <property><name>mapreduce.job.queuename</name><value>${queueName}</value></property>
      <property><name>mapreduce.job.hdfs-servers</name><value>${deployedNameNodes},${nameNodes}</value></property>
      <property><name>tagjoin.release</name><value>${release}</value></property>
      <property><name>tagjoin.jobFile</name><value>${jobFile}</value></property>
      <property><name>tagjoin.dataRoot</name><value>${dataRoot}</value></property>
      <property><name>tagjoin.paramProperties</name><value>${paramProperties}</value></property>
      <property><name>tagjoin.params</name><value>${params}</value></property>
      <property><name>tagjoin.nominalDate</name><value>${nominalDate}</value></property>
      <property><name>tagjoin.deployedSettings</name><value>${deployedSettings}</value></property>
      <property><name>tagjoin.settings</name><value>${settings}</value></property>
      <property><name>tagjoin.deployedInputs</name><value>${deployedInputs}</value></property>
      <property><name>tagjoin.scheduledInputs</name><value>${scheduledInputs}</value></property>
      <property><name>tagjoin.replace</name><value>${replace}</value></property>
      <property><name>tagjoin.andLater</name><value>${andLater}</value></property>
      <property><name>tagjoin.accept</name><value>${accept}</value></property>
    </configuration>
  </global>

  <start to="ingest"/>

  <action name="ingest" retry-max="0">
    <java>
      <main-class>tagjoin.action.OozieAction</main-class>
      <arg>ingest</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="join"/>
    <error to="{{onError}}"/>
  </action>

  <action name="join" retry-max="0">
    <java>
      <main-class>tagjoin.action.OozieAction</main-class>
      <arg>join</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="validate"/>
    <error to="{{onError}}"/>
  </action>

  <action name="validate" retry-max="0">
    <java>
      <main-class>tagjoin.action.OozieAction</main-class>
      <arg>validate</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="publish"/>
    <error to="{{onError}}"/>
  </action>

  <action name="publish" retry-max="0">
    <java>
      <main-class>tagjoin.action.OozieAction</main-class>
      <arg>publish</arg>
      <file>${release}/tagjoin-job.jar</file>
      <capture-output/>
    </java>
    <ok to="{{afterPublish}}"/>
    <error to="{{onError}}"/>
  </action>

  {{#notify}}
  <decision name="warned">
    <switch>
      <case to="warn">${not empty wf:actionData('publish')['alerts']}</case>
      <default to="end"/>
    </switch>
  </decision>

  <!-- Oozie fills in its expressions before it parses an action, so their text needs CDATA. -->
  <action name="warn" retry-max="0">
    <email xmlns="uri:oozie:email-action:0.2">
      <to>${notify}</to>
      <subject><![CDATA[tagjoin ${jobName} published with warnings${nominalDate eq '-' ? '' : concat(', ', nominalDate)}]]></subject>
      <body><![CDATA[The output was published, but please look at this:

${wf:actionData('publish')['alerts']}

Parameters: ${params}
For details, see _report.html in the output.
]]></body>
      <content_type>text/plain; charset=UTF-8</content_type>
    </email>
    <ok to="end"/>
    <!-- The night is published, so a mail that cannot be sent does not fail it. -->
    <error to="end"/>
  </action>

  <action name="notify" retry-max="0">
    <email xmlns="uri:oozie:email-action:0.2">
      <to>${notify}</to>
      <subject><![CDATA[tagjoin ${jobName} stopped at ${wf:lastErrorNode()}${nominalDate eq '-' ? '' : concat(', ', nominalDate)}]]></subject>
      <body><![CDATA[${andLater eq 'true' ? 'The days that were not redone may be stale.' : 'The run did not finish. No reader sees a part of its output.'}

${wf:errorMessage(wf:lastErrorNode())}

Parameters: ${params}
For details, see _report.html in the work folder. When you have fixed the cause, run:

  tagjoin oozie rerun ${wf:id()}${andLater eq 'true' ? ' --and-later' : ''}
]]></body>
      <content_type>text/plain; charset=UTF-8</content_type>
    </email>
    <ok to="fail"/>
    <error to="fail-unsent"/>
  </action>

  <kill name="fail-unsent">
    <message>${wf:errorMessage('ingest')}${wf:errorMessage('join')}${wf:errorMessage('validate')}${wf:errorMessage('publish')} The mail was not sent: ${wf:errorMessage('notify')}</message>
  </kill>

  {{/notify}}
  <kill name="fail">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
