<?xml version="1.0" encoding="UTF-8"?>
<!--
  Starts the workflow for each day whose inputs have arrived. Each input with the date in its path
  has a dataset. A single file has no done flag, and is awaited itself.

  Oozie fills in a dataset's year, month and day in UTC. So each dataset has an instance for every
  minute, and a run takes the one at which a clock in UTC reads what the coordinator's clock reads.
-->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="tagjoin-${jobName}" frequency="${coord:days(everyDays)}"
                 start="${start}" end="${end}" timezone="${timezone}">
  <controls>
    <timeout>${timeoutMinutes}</timeout>
  </controls>

  <datasets>
    {{#inputs}}
    <dataset name="input{{-index}}" frequency="1" initial-instance="${firstInstance}" timezone="UTC">
      <uri-template>${input{{-index}}}</uri-template>
      <done-flag>{{^isFile}}${doneFlag}{{/isFile}}</done-flag>
    </dataset>
    {{/inputs}}
    <dataset name="output" frequency="1" initial-instance="${firstInstance}" timezone="UTC">
      <uri-template>${output}</uri-template>
      <done-flag>_SUCCESS</done-flag>
    </dataset>
  </datasets>

  {{#hasInputs}}
  <input-events>
    {{#inputs}}
    <data-in name="input{{-index}}" dataset="input{{-index}}">
      <instance>${coord:current(-coord:tzOffset())}</instance>
    </data-in>
    {{/inputs}}
  </input-events>
  {{/hasInputs}}

  <output-events>
    <!-- Without nocleanup, Oozie deletes the published day before a rerun. -->
    <data-out name="output" dataset="output" nocleanup="true">
      <instance>${coord:current(-coord:tzOffset())}</instance>
    </data-out>
  </output-events>

  <action>
    <workflow>
      <app-path>${app}</app-path>
      <configuration>
        <property>
          <name>nominalDate</name>
          <value>${dateParam}=${coord:formatTime(coord:dateTzOffset(coord:nominalTime(), timezone), dateFormat)}</value>
        </property>
      </configuration>
    </workflow>
    {{#sla}}
    <sla:info xmlns:sla="uri:oozie:sla:0.2">
      <sla:nominal-time>${coord:nominalTime()}</sla:nominal-time>
      <sla:should-end>${slaMinutes}</sla:should-end>
      <sla:alert-events>end_miss</sla:alert-events>
      <sla:alert-contact>${slaContact}</sla:alert-contact>
      <sla:notification-msg>The day is not published yet. Its drop may not have arrived, or Oozie may have suspended its workflow; see tagjoin oozie status.</sla:notification-msg>
    </sla:info>
    {{/sla}}
  </action>
</coordinator-app>
