from recoverflow.cli import main

main()
