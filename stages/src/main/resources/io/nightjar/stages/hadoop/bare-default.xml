<?xml version="1.0"?>
<!-- Stands in for core-default.xml: the one default that the local job runner cannot do without. -->
<configuration>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>org.apache.hadoop.fs.local.RawLocalFs</value>
  </property>
</configuration>
