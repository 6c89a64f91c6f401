"""The bodies of the headers in include/acl."""
