"""Correcting files and folders: settings, findings, patches, and jobs that resume and spread."""
