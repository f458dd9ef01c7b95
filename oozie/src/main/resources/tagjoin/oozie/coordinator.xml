<?xml version="1.0" encoding="UTF-8"?>
<!--
  Starts the workflow for each day whose inputs have arrived. Deploying repeats the two "input1"
  elements for each further table with the date in its path.

  Oozie fills in a dataset's year, month and day in UTC. So each dataset has an instance for every
  minute, and a run takes the one at which a clock in UTC reads what the coordinator's clock reads.
-->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="tagjoin-${jobName}" frequency="${coord:days(everyDays)}"
                 start="${start}" end="${end}" timezone="${timezone}">
  <controls>
    <timeout>${timeoutMinutes}</timeout>
  </controls>

  <datasets>
    <dataset name="input1" frequency="1" initial-instance="${firstInstance}" timezone="UTC">
      <uri-template>${input1}</uri-template>
      <done-flag>${doneFlag}</done-flag>
    </dataset>
    <dataset name="output" frequency="1" initial-instance="${firstInstance}" timezone="UTC">
      <uri-template>${output}</uri-template>
      <done-flag>_SUCCESS</done-flag>
    </dataset>
  </datasets>

  <input-events>
    <data-in name="input1" dataset="input1">
      <instance>${coord:current(-coord:tzOffset())}</instance>
    </data-in>
  </input-events>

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
  </action>
</coordinator-app>
