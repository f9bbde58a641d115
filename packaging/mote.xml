<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mote">
    <comment>Mote effect</comment>
    <sub-class-of type="application/json"/>
    <icon name="mote"/>
    <glob pattern="*.mote"/>
  </mime-type>
  <mime-type type="application/x-mote-bundle">
    <comment>Mote effect bundle</comment>
    <sub-class-of type="application/zip"/>
    <icon name="mote"/>
    <glob pattern="*.motefx"/>
  </mime-type>
</mime-info>
