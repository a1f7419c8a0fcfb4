from warumpire.cli.main import main

raise SystemExit(main())
