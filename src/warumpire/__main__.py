from warumpire.cli.main import main

main()
