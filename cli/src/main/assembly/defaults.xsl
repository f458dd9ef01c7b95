<?xml version="1.0" encoding="UTF-8"?>
<!--
  Hadoop parses its *-default.xml again for every new Configuration, several times in each job. This keeps their settings
  and drops their prose, which is most of them. The copies come before Hadoop's own on the class path.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/configuration">
    <configuration>
      <xsl:for-each select="property[value != '']">
        <property><xsl:copy-of select="name | value | final"/></property>
      </xsl:for-each>
    </configuration>
  </xsl:template>
</xsl:stylesheet>
