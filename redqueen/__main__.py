from redqueen.cli import main

raise SystemExit(main())
