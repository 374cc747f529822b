"""Pages for what gets published: releases and studies."""
